-- Every way that an editor saves a file, whole and broken.
local Editor = require "spec.reload.editor"
local World = require "spec.support.world"

local at_height = Editor.at_height

local function editor_of(source)
  return Editor.new { ["rig.lua"] = 'return { modes = { "up.lua" } }', ["up.lua"] = source }
end

-- The height is a named value too, as the pose takes a while to fade over.
local function version(height)
  return World.script(([[jib.values.height = %d
    return jib.pose(jib.vec3(0, %d, 0), jib.angles(0))]]):format(height, height))
end

local function assert_old_drives(editor, seconds)
  local views, reloads = editor:play(seconds)
  assert.equal(0, reloads)
  for _, view in ipairs(views) do
    assert.equal(1, view.position.y)
  end
end

describe("a save", function()
  local saves = {
    ["in place"] = function(editor, text)
      editor:write("up.lua", text)
    end,
    ["by rename"] = function(editor, text)
      editor:write("up.lua.tmp", text)
      assert(os.rename(editor:path "up.lua.tmp", editor:path "up.lua"))
    end,
    ["by moving away and recreating"] = function(editor, text)
      assert(os.rename(editor:path "up.lua", editor:path "up.lua~"))
      assert_old_drives(editor, 0.5)
      editor:write("up.lua", text)
    end,
    ["truncated, half written, then whole"] = function(editor, text)
      for _, length in ipairs { 0, #text // 2 } do
        editor:write("up.lua", text:sub(1, length))
        assert_old_drives(editor, 0.5)
      end
      editor:write("up.lua", text)
    end,
    ["among swap files"] = function(editor, text)
      for _, name in ipairs { ".up.lua.swp", "#up.lua#", "up.lua~", "4913" } do
        editor:write(name, version(9))
      end
      assert_old_drives(editor, 0.2)
      editor:write("up.lua", text)
    end,
    ["with a byte-order mark and CRLF"] = function(editor, text)
      editor:write("up.lua", "\u{FEFF}" .. text:gsub("\n", "\r\n"))
    end,
  }
  for name, save in pairs(saves) do
    it(name .. " is live within 300 ms", function()
      local editor = editor_of(version(1))
      save(editor, version(2))
      editor:play(0.3)
      assert.equal(2, editor.world.runtime:get_value "height")
      assert.same({}, editor:problems())
    end)
  end

  it("is seen again within the same second and at the same size", function()
    local editor = editor_of(version(1))
    for height = 2, 4 do
      editor:write("up.lua", version(height))
      editor:play(0.15)
      assert.equal(height, editor.world.runtime:get_value "height")
    end
  end)

  it("says nothing of a state that is gone by the next look", function()
    local editor = editor_of(version(1))
    editor:write("up.lua", "")
    editor.world.runtime:reload(0.05)
    assert.is_true(editor:save_between_frames("up.lua", version(2)))
    assert.same({}, editor.world:logged "error")
  end)

  it("reaches a script that was provided from memory", function()
    local world = World.new { modes = { { "up", version(1) } } }
    world:advance(0)
    world.runtime:provide_file("up.lua", version(2))
    world.runtime:reload(0.05)
    world.runtime:reload(0.05)
    assert.equal(2, world:run(1).position.y)
  end)

  it("fades to a changed pose", function()
    local editor = editor_of(at_height(1))
    editor:write("up.lua", at_height(11))
    local views, last = editor:play(1), 1
    for _, view in ipairs(views) do
      -- A smoothstep's steepest slope is 1.5, here over 10 m and 24 frames.
      assert.between(0, 1.5 * 10 / 24, view.position.y - last)
      last = view.position.y
    end
    assert.equal(11, last)
  end)

  it("costs no allocations while nothing changes", function()
    local editor = editor_of(at_height(1, "--" .. ("long "):rep(4000) .. "\n"))
    editor:play(0.5)
    local before = editor.world.runtime:read_stats().allocator_calls
    for _ = 1, 20 do
      editor.world.runtime:reload(0.05)
    end
    assert.equal(before, editor.world.runtime:read_stats().allocator_calls)
  end)
end)

describe("a broken save leaves the last good version running", function()
  local faults = {
    { "a syntax error", World.script "local = 3", 2, "<name> expected" },
    { "an error as it loads", "local a\nerror('no')", 2, "no" },
    {
      "an error in its first frame",
      World.script "return frame.taget",
      2,
      "did you mean 'target'",
    },
    { "an error once time passes", at_height "frame.dt > 0 and nil + 1 or 2", 2, "arithmetic" },
    { "no pose", World.script "return 3", 3, "must return a pose" },
    { "no table", "-- soon\nlocal mode = {}\n", 2, "returns nothing" },
    {
      "a bad default",
      World.script("", "\nparams = { a = { default = 5, max = 1 } }"),
      4,
      "not 5",
    },
    { "an endless loop", World.script "while true do end", 2, "instruction budget" },
  }
  for _, fault in ipairs(faults) do
    local name, source, line, words = table.unpack(fault)
    it("after " .. name .. ", which is told once and listed until mended", function()
      local editor = editor_of(at_height(1))
      editor:write("up.lua", source)
      assert_old_drives(editor, 0.5)
      assert.equal(1, #editor.world:logged "error")
      local problem = editor:problems()[1]
      assert.equal(editor:path "up.lua", problem.file)
      assert.equal(line, problem.line)
      assert.contains(words, problem.message)
      assert.equal(source:match(("[^\n]*\n"):rep(line - 1) .. "([^\n]*)"), problem.source_line)

      assert.equal(2, editor:save("up.lua", at_height(2)).position.y)
      assert.same({}, editor:problems())
    end)
  end

  it("when the file is deleted", function()
    local editor = editor_of(at_height(1))
    os.remove(editor:path "up.lua")
    assert_old_drives(editor, 0.5)
    assert.contains("up.lua: no such file", editor:problems()[1].message)
  end)

  it("and its rehearsal has no effects", function()
    local editor = editor_of(at_height(1))
    local calls = 0
    editor.world.runtime:set_function("count", function()
      calls = calls + 1
    end)
    editor.world.events = {}
    editor:write(
      "up.lua",
      World.script [[jib.emit "boo" jib.values.seen = true jib.call "count" print "hello"
        jib.impulse { strength = 1 } frame.rig:set_active(false) frame.rig:set("lens.near", 1)
        error "too late"]]
    )
    assert_old_drives(editor, 0.5)
    assert.contains("too late", editor:problems()[1].message)
    assert.same({ 0, {}, {} }, { calls, editor.world.events, editor.world:logged "info" })
    assert.is_nil(editor.world.runtime:get_value "seen")
    assert.is_true(editor.rig:read().active)
    assert.equal(0.1, editor.world:view().near_plane)
  end)
end)

describe("a required helper", function()
  local function editor_with_helper()
    local head = 'local shared = require "lib.shared" '
    return Editor.new {
      ["rig.lua"] = 'return { modes = { "a.lua", "b.lua" } }',
      ["a.lua"] = at_height("shared.height", head),
      ["b.lua"] = at_height("shared.height * 10", head),
      ["lib/shared.lua"] = "return { height = 1 }",
    }
  end

  it("keeps its old value with one error, and once mended changes every mode", function()
    local editor = editor_with_helper()
    editor:write("lib/shared.lua", "return { height = }")
    assert_old_drives(editor, 0.5)
    assert.equal(1, #editor.world:logged "error")
    assert.equal(1, #editor:problems())
    assert.equal(editor:path "lib/shared.lua", editor:problems()[1].file)

    assert.equal(2, editor:save("lib/shared.lua", "return { height = 2 }").position.y)
    editor.rig:set_mode "b"
    assert.equal(20, editor.world:step().position.y)
    assert.same({}, editor:problems())
  end)

  it("is refused while empty", function()
    local editor = editor_with_helper()
    editor:write("lib/shared.lua", "")
    assert_old_drives(editor, 0.5)
    assert.contains("without returning anything", editor:problems()[1].message)
  end)

  it("may be written after the mode that needs it", function()
    local editor = editor_with_helper()
    editor:write("a.lua", at_height("later", 'local later = require "later" '))
    assert_old_drives(editor, 0.5)
    assert.equal(7, editor:save("later.lua", "return 7").position.y)
  end)
end)
