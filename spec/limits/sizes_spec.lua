-- Each limit in docs/guarantees.md: what reaches it works, and one more is refused by name.
local World = require "spec.support.world"
local files = require "spec.support.files"

local MODE = World.fixed(0, 1, 2)
local FILTER = World.script "return pose"

local function nested(depth)
  return ("{"):rep(depth) .. "1" .. ("}"):rep(depth)
end

local function joined(count, pattern)
  local parts = {}
  for i = 1, count do
    parts[i] = pattern:format(i)
  end
  return table.concat(parts)
end

local function load_mode(source, others)
  World.new({ modes = { { "mode", source } }, files = others }):step()
end

-- `make(count)` does something that many times, or that large, in a world of its own.
local function limit(name, most, reason, make)
  it(("%s: %d"):format(name, most), function()
    make(most)
    assert.fails(reason, make, most + 1)
  end)
end

-- `add(world, number)` adds one more; a world begins with `present`.
local function limit_of_count(name, most, present, reason, add)
  it(("%s: %d"):format(name, most), function()
    local world = World.new { modes = { { "mode", MODE } }, files = { ["filter.lua"] = FILTER } }
    for number = present + 1, most do
      add(world, number)
    end
    assert.fails(reason, add, world, most + 1)
    assert.close({ 0, 1, 2 }, world:step().position)
    world.runtime:destroy()
  end)
end

describe("the limit on", function()
  limit("a script's bytes", 1 << 20, "a script may hold at most 1 MiB", function(size)
    local folder = files.folder { ["mode.lua"] = MODE .. (" "):rep(size - #MODE) }
    World.new { modes = { folder .. "/mode.lua" } }
  end)

  limit("a provided script's bytes", 1 << 20, "a script may hold at most 1 MiB", function(size)
    load_mode(MODE .. (" "):rep(size - #MODE))
  end)

  limit("a path's bytes", 1023, "longer than 1023 bytes", function(size)
    World.new { modes = { { ("/"):rep(size - #"mode.lua") .. "mode", MODE } } }
  end)

  limit("a name's bytes", 63, "must hold 1 to 63 bytes", function(size)
    World.new({ modes = {} }).runtime:target_create(("n"):rep(size))
  end)

  limit("a string's bytes", 32 << 10, "a string may hold at most 32 KiB", function(size)
    World.evaluate(("return #('x'):rep(%d)"):format(size))
  end)

  limit("the files that a script requires", 256, "at most 256 files", function(count)
    local helpers = {}
    for i = 1, count do
      helpers["helper" .. i .. ".lua"] = "return {}"
    end
    load_mode(joined(count, "require 'helper%d' ") .. MODE, helpers)
  end)

  limit("a script's params", 256, "at most 256 params", function(count)
    load_mode(World.fixed(0, 0, 0, "params = {" .. joined(count, "p%d = { default = 1 },") .. "}"))
  end)

  limit("a rig file's chain of bases", 8, "more than 8 deep", function(count)
    local chain = { ["0.lua"] = "return { modes = { 'chase' } }" }
    for i = 1, count do
      chain[i .. ".lua"] = ("return { base = '%d.lua' }"):format(i - 1)
    end
    World.new { rig = count .. ".lua", files = chain }
  end)

  limit("a payload's nesting", 16, "nested too deeply", function(depth)
    World.evaluate(("jib.emit('deep', %s)"):format(nested(depth)))
  end)

  limit("a text value's nesting", 16, "a value may nest 16 deep", function(depth)
    World.new({ modes = {} }).director:take_command(nil, "value deep " .. nested(depth))
  end)

  limit_of_count("a rig's modes", 256, 1, "at most 256 modes", function(world, number)
    world.rig:load_mode("mode.lua", "mode" .. number)
  end)

  limit_of_count("a mode's filters", 16, 0, "at most 16 filters", function(world)
    world.rig:load_filter "filter.lua"
  end)

  -- Under a sanitizer this alone would take longer than all the rest.
  if not files.sanitized() then
    limit_of_count("rigs", 16384, 1, "at most 16384 rigs", function(world)
      world.runtime:rig_create "spare"
    end)
  end

  limit_of_count("ids", 65536, 3, "at most 65536 targets, directors", function(world, number)
    world.runtime:target_create("target" .. number)
  end)

  limit_of_count("a frame's events", 4096, 0, "at most 4096 events", function(world)
    world.runtime:emit "again"
  end)

  limit_of_count("named values", 1024, 0, "the 1024 names allowed", function(world, number)
    world.runtime:set_value("value" .. number, number)
  end)

  limit_of_count("a target's telemetry", 1024, 0, "the 1024 names allowed", function(world, number)
    world.target:set_telemetry("gauge" .. number, number)
  end)

  it("a value's bytes: 4 MiB, and 8 MiB for all that are named", function()
    local runtime, large = World.new({ modes = {} }).runtime, ("x"):rep((4 << 20) - 100)
    assert.fails("take 4 MiB", runtime.set_value, runtime, "a", large .. ("x"):rep(100))
    runtime:set_value("a", large)
    runtime:set_value("b", large)
    runtime:set_value("b", large:upper())
    assert.fails("8 MiB in all", runtime.set_value, runtime, "c", large)
  end)
end)

describe("among 5,000 targets", function()
  it("each is found by its name, until it is destroyed", function()
    local body = "local count = 0 for _ in pairs(frame.targets) do count = count + 1 end "
    local world = World.new {
      modes = { { "census", World.script(body .. "return jib.ortho(jib.vec3(count, 0), 1)") } },
    }
    local runtime, targets = world.runtime, {}
    for i = 1, 5000 do
      targets[i] = runtime:target_create("target" .. i)
    end
    for i = 1, 5000, 2 do
      targets[i]:destroy()
    end
    for i = 1, 5000 do
      assert(runtime:target_find("target" .. i) == (i % 2 == 0 and targets[i] or nil))
    end
    assert.equal(2501, world:step().position.x)
  end)
end)

describe("far past a limit, the refusal is as plain:", function()
  it("a script nested 100,000 deep", function()
    assert.fails("mode.lua", load_mode, "return " .. nested(100000))
  end)

  it("a setting nested 100,000 deep", function()
    local rig = World.new().rig
    assert.fails("nest 16 deep", rig.set, rig, "bounds.rooms", nested(100000))
  end)

  it("a payload that holds itself", function()
    assert.fails("holds itself", World.evaluate, "local t = {} t[1] = t jib.emit('loop', t)")
  end)

  it("a payload that doubles at each level", function()
    local body = "local t = 1 for _ = 1, 15 do t = { t, t, t, t } end jib.emit('wide', t)"
    assert.fails("instruction budget", World.evaluate, body)
  end)

  it("a rig file that is its own base", function()
    assert.fails("form a loop", World.new, { rig = "return { base = 'main.lua' }" })
  end)

  it("a script that never stops coming", function()
    local folder = files.folder()
    assert(require("lfs").link("/dev/zero", folder .. "/mode.lua", true))
    assert.fails("at most 1 MiB", World.new, { modes = { folder .. "/mode.lua" } })
    os.remove(folder .. "/mode.lua")
  end)
end)
