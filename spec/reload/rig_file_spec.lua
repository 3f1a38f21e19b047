-- Saving a rig file changes what was edited and nothing else.
local Editor = require "spec.reload.editor"
local World = require "spec.support.world"

-- Its x counts its frames, and its y is a param.
local function counter(params)
  return World.script(
    [[self.frames = (self.frames or 0) + (frame.dt > 0 and 1 or 0)
    return jib.pose(jib.vec3(self.frames, self.params.height, 0), jib.angles(0))]],
    ("params = { %s }"):format(params or "height = 1")
  )
end

local function editor_of(entries, sources)
  sources = sources or {}
  sources["rig.lua"] = ("return { %s }"):format(entries)
  sources["a.lua"], sources["b.lua"] = counter(), counter "height = 2"
  return Editor.new(sources)
end

local function save(editor, entries)
  return editor:save("rig.lua", ("return { %s }"):format(entries))
end

describe("a saved rig file", function()
  it("changes settings and keeps the running mode's state", function()
    local editor = editor_of 'modes = { "a.lua" }, a = { height = 5 }, lens = { near = 0.5 }'
    local view = save(editor, 'modes = { "a.lua" }, a = { height = 6 }')
    assert.same({ 45, 6, 0.1 }, { view.position.x, view.position.y, view.near_plane })
  end)

  it("outranks a call only for the settings that were edited", function()
    local editor = editor_of 'modes = { "a.lua" }, a = { height = 5 }, lens = { near = 0.5 }'
    editor.rig:set("a.height", 9)
    editor.rig:set("lens.near", 0.9)
    local view = save(editor, 'modes = { "a.lua" }, a = { height = 6 }, lens = { near = 0.5 }')
    assert.same({ 6, 0.9 }, { view.position.y, view.near_plane })
  end)

  it("adds, orders and drops modes, but not those that the game added", function()
    local editor = editor_of 'modes = { "a.lua", "orbit" }'
    editor.rig:load_mode "cockpit"
    local view = save(editor, 'modes = { "b.lua", "a.lua" }')
    assert.same({ "b", "a", "cockpit" }, editor.rig:read().modes)
    assert.same({ "a", 45 }, { view.mode, view.position.x })
    assert.equal("b", save(editor, 'modes = { "b.lua" }').mode)
  end)

  it("gives a mode another script under the same name", function()
    local editor = editor_of 'modes = { "orbit", { name = "main", script = "a.lua" } }'
    editor.rig:set_mode "main"
    local view = save(editor, 'modes = { "orbit", { name = "main", script = "b.lua" } }')
    assert.same({ "main", 2 }, { view.mode, view.position.y })
  end)

  it("adds, orders and drops filters", function()
    local function filter(y)
      return World.script(
        ("local p = pose.position return pose:with { position = jib.vec3(0, %s) }"):format(y)
      )
    end
    local editor = editor_of(
      'modes = { "a.lua" }',
      { ["add.lua"] = filter "p.y + 3", ["mul.lua"] = filter "p.y * 2" }
    )
    local function height_with(filters)
      return save(editor, ('modes = { "a.lua" }, filters = { %s }'):format(filters)).position.y
    end
    assert.equal(8, height_with '"add.lua", "mul.lua"')
    assert.equal(5, height_with '"mul.lua", "add.lua"')
    assert.equal(4, height_with '"add.lua"')
  end)

  it("changes its rules, and its priority only if that was edited", function()
    local editor = editor_of 'modes = { "a.lua", "b.lua" }, priority = 1'
    editor.rig:set_priority(7)
    local rules = "update = function(_, frame) frame.rig:set_mode 'b' end"
    assert.equal("b", save(editor, 'modes = { "a.lua", "b.lua" }, priority = 1, ' .. rules).mode)
    assert.equal(7, editor.rig:read().priority)
    save(editor, 'modes = { "a.lua", "b.lua" }, priority = 2')
    editor.rig:set_mode "a"
    assert.same({ "a", 2 }, { editor.world:run(0.1).mode, editor.rig:read().priority })
  end)

  it("follows its base", function()
    local base = 'return { modes = { "a.lua" }, a = { height = %d } }'
    local editor =
      editor_of('base = "base.lua", lens = { near = 1 }', { ["base.lua"] = base:format(3) })
    local view = editor:save("base.lua", base:format(4))
    assert.same({ 4, 1 }, { view.position.y, view.near_plane })
  end)

  local faults = {
    { 'modes = { "a.lua" },\na = { hieght = 2 }', 2, "did you mean 'a.height'" },
    { 'modes = { "a.lua" },\nlens = {\nnear = -1 }', 3, "lens.near must be from" },
    { '\nmodes = { "chace" }', 2, "did you mean 'chase'" },
    { '\nmodes = { "missing.lua" }', 2, "missing.lua: no such file" },
    { '\nbase = "rig.lua"', 2, "form a loop" },
    { 'modes = { "b.lua" },\nupdate = function(_, frame) frame.rig:set_mode() end', 2, "set_mode" },
  }
  for _, fault in ipairs(faults) do
    it("changes nothing if it has a fault: " .. fault[3], function()
      local editor = editor_of 'modes = { "a.lua" }, a = { height = 5 }'
      local view = save(editor, fault[1])
      assert.same({ "a", 45, 5 }, { view.mode, view.position.x, view.position.y })
      assert.equal(1, #editor:problems())
      assert.contains(("rig.lua:%d: "):format(fault[2]), editor:problems()[1].message)
      assert.contains(fault[3], editor:problems()[1].message)
    end)
  end

  it("is tried again when the mode that it waits for is written", function()
    local editor = editor_of 'modes = { "a.lua" }'
    save(editor, 'modes = { "c.lua" }')
    assert.equal(3, editor:save("c.lua", counter "height = 3").position.y)
    assert.same({}, editor:problems())
  end)

  it("is tried again when a mode gains the param that it sets", function()
    local editor = editor_of 'modes = { "a.lua" }'
    save(editor, 'modes = { "a.lua" }, a = { height = 4, width = 2 }')
    assert.equal(4, editor:save("a.lua", counter "height = 1, width = 1").position.y)
    assert.same({}, editor:problems())
  end)

  it("may switch to a mode that the same save adds", function()
    local editor = editor_of 'modes = { "a.lua" }'
    local rules = "update = function(_, frame) frame.rig:set_mode 'b' end"
    assert.equal("b", save(editor, 'modes = { "a.lua", "b.lua" }, ' .. rules).mode)
  end)
end)
