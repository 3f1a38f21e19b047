-- The mistakes that people make get a message that leads to the mend.
local World = require "spec.support.world"

describe("a script's error", function()
  local advice = {
    ["frame.target.point(jib.vec3(0, 1))"] = "call it with a colon, as in x:point(...)",
    ["jib.damper(0).step(1, 2, 3)"] = "call it with a colon, as in x:step(...)",
    ["jib:vec3(1, 2, 3)"] = "call it with a dot, as in jib.vec3(...)",
    ["frame.target:point(1)"] = "vec3 expected, got number",
    ["frame.rig:back { duration = 1 }"] = "the choices are blend, curve, args",
    ["frame.rig:back { blnd = 1 }"] = "did you mean 'blend'?",
    ["frame.rig:get 'zzzzzzzzz.qqqqqqqqq'"] = "; the nearest is '",
  }
  for mistake, words in pairs(advice) do
    it("advises on " .. mistake, function()
      assert.fails(words, World.evaluate, mistake)
    end)
  end

  local faults = {
    ["return { a = jib.vec3(0, 0) }"] = "mine.lua:1: undefined variable 'jib'; begin with: local",
    ["local M = {}\nfunction M.update(frame) end return M"] = "mine.lua:2: update gets self",
    ["return { modes = {} }"] = "this is a rig file",
  }
  for source, words in pairs(faults) do
    it("at load says " .. words, function()
      assert.fails(words, World.new, { modes = { { "mine", source } } })
    end)
  end
end)

describe("the log warns once", function()
  local function warnings(world)
    world:run(3)
    return world:logged "warning"
  end

  it("of a live rig whose target does not exist", function()
    local world = World.new { rig = 'return { target = "plyer" }' }
    assert.same({ "rig 'main' is live, but its target 'plyer' does not exist" }, warnings(world))
  end)

  it("of a target that is never submitted, but not of a rig without one", function()
    local world = World.new()
    world.rig:set_target(nil)
    assert.same({}, warnings(world))
    world.rig:set_target(world.runtime:target_create "car")
    assert.equal(1, #warnings(world))
    assert.contains("'car' has not been submitted", world:logged("warning")[1])
  end)

  it("of a caster that answers in the wrong units", function()
    local world = World.new { set = { ["collision.enabled"] = true } }
    world.runtime:set_caster(function(sweep)
      return { distance = 100 * sweep.length / 2 + 1 }
    end)
    assert.equal(1, #warnings(world))
    assert.contains("not within the sweep's length", world:logged("warning")[1])
  end)
end)
