-- Settings: one declaration, reached from rig files, the API and scripts.
local World = require "spec.support.world"
local shipped = require "spec.support.shipped"

local PARAMS = [[params = {
  height = { default = 10, min = 1, max = 100, unit = "m", doc = "Above the target" },
  count = { default = 2, type = "integer" },
  side = { default = "left", choices = { "left", "right" } },
  lean = { default = jib.vec3(1, 2, 3) },
  stops = { default = {}, items = { fields = { at = { type = "vec3" }, wait = { default = 1 } } } },
}]]

local function crane(rig)
  return World.new {
    rig = rig or "return { modes = { 'crane.lua' } }",
    files = { ["crane.lua"] = World.fixed(0, "self.params.height", 0, PARAMS) },
  }
end

local function find(rig, section, name)
  for _, setting in ipairs(rig:settings()) do
    if setting.section == section and setting.name == name then
      return setting
    end
  end
end

describe("a setting", function()
  it("is declared by a script's params", function()
    local height = find(crane().rig, "crane", "height")
    assert.same(
      { "number", 1, 100, "m", "Above the target", 10 },
      { height.type, height.min, height.max, height.unit, height.doc, height.value }
    )
  end)

  it("comes from a call, else the rig file, else the default", function()
    local world = crane "return { modes = { 'crane.lua' }, crane = { height = 20 } }"
    local function state()
      return { world:step().position.y, find(world.rig, "crane", "height").origin }
    end
    assert.same({ 20, "file" }, state())
    world.rig:set("crane.height", 30)
    assert.same({ 30, "call" }, state())
    world.rig:set("crane.height", nil)
    assert.same({ 20, "file" }, state())
    assert.equal("default", find(world.rig, "crane", "count").origin)
  end)

  it("is read from text", function()
    local rig = crane().rig
    for name, case in pairs {
      ["collision.enabled"] = { "true", true },
      ["crane.height"] = { "2.5e1", 25 },
      ["crane.side"] = { "right", "right" },
      ["crane.lean"] = { "0,-2,6.5", { x = 0, y = -2, z = 6.5 } },
      ["crane.stops"] = { "{{at = {1, 2, 3}}}", { { at = { x = 1, y = 2, z = 3 }, wait = 1 } } },
    } do
      rig:set(name, case[1])
      assert.same(case[2], rig:get(name))
    end
  end)

  it("is written as text that reads back exactly", function()
    local rig, copy = crane().rig, crane().rig
    rig:set("crane.height", 10 / 3)
    rig:set("crane.stops", { { at = { 0.1, 1e-9, 1e9 }, wait = 2 } })
    rig:set("blend.rules", { { from = 'say "when"\\', curve = { 0, 0.3, 1 } } })
    for _, setting in ipairs(rig:settings()) do
      local name = setting.section .. "." .. setting.name
      copy:set(name, setting.text)
      assert.same(setting.value, copy:get(name), name)
    end
  end)

  it("offers the nearest name for one that is unknown", function()
    local rig = crane().rig
    assert.fails("probe_radius", rig.set, rig, "collision.probe_raduis", 1)
    assert.fails("collision", rig.set, rig, "colision.enabled", true)
    assert.fails("height", rig.get, rig, "crane.hieght")
    assert.fails("height", crane, "return { modes = { 'crane.lua' }, crane = { hight = 5 } }")
  end)

  it("refuses a bad value by name, and keeps the one it had", function()
    local rig = crane().rig
    for _, case in ipairs {
      { "height", 101 },
      { "height", 0 / 0 },
      { "height", "tall" },
      { "height", true },
      { "count", 1.5 },
      { "side", "up" },
      { "lean", "1,2,3,4" },
      { "stops", { { wait = 1 } } },
    } do
      local name = "crane." .. case[1]
      local before = rig:get(name)
      assert.fails(name, rig.set, rig, name, case[2])
      assert.same(before, rig:get(name))
    end
  end)

  it("is read and changed by scripts", function()
    local before, after = World.evaluate [[
      local before = frame.rig:get "chase.follow_rate"
      frame.rig:set("chase.follow_rate", 9)
      return before, frame.rig:get "chase.follow_rate"]]
    assert.same({ 5, 9 }, { before, after })
  end)

  it("belongs to one rig, except for the player's comfort", function()
    local world = World.new()
    local other = world:add_rig("other", {})
    world.rig:set("chase.follow_rate", 9)
    world.rig:set("comfort.shake", 0.5)
    assert.same({ 5, 0.5 }, { other:get "chase.follow_rate", other:get "comfort.shake" })
  end)

  it("of comfort is handed over by a rig the first time that it is registered", function()
    local world = World.new()
    local other = world.runtime:rig_load("default", world.target)
    other:set("comfort.shake", 0.5)
    other:register(world.director)
    assert.equal(0.5, world.rig:get "comfort.shake")
    world.rig:set("comfort.shake", 0)
    other:register(nil)
    other:register(world.director)
    assert.equal(0, world.rig:get "comfort.shake")
  end)

  it("has a line of help, and a number has a range, in everything shipped", function()
    local rig = World.new({ modes = shipped.modes, filters = shipped.filters }).rig
    for _, setting in ipairs(rig:settings()) do
      local name = setting.section .. "." .. setting.name
      assert.matches("%w", setting.doc or "", name)
      assert.is_true(setting.type ~= "number" or setting.min < setting.max, name)
    end
  end)
end)
