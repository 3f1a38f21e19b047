-- A comfort setting of zero gives none of its effect, from the layers or from any shipped script.
local World = require "spec.support.world"
local maths = require "spec.support.maths"
local subjects = require "spec.support.subjects"

local SHAKE = { ["shake.enabled"] = true, ["shake.profile"] = "turbulence" }
local SWAY = { ["feel.sway"] = 0.05, ["feel.head_sway"] = 0.01 }

-- Two seconds of the weave, with every kind of jolt if `rough`.
local function fly(new_world, set, comfort, rough)
  local world = new_world { path = subjects.weave, set = set }
  for name, value in pairs(comfort) do
    world.rig:set("comfort." .. name, value)
  end
  if rough then
    world.target:crash(10)
    for _, envelope in ipairs { "steady", "recoil", "bump", "explosion", "rumble", "trauma" } do
      world.runtime:add_impulse { envelope = envelope, strength = 0.3, duration = 2 }
    end
  end
  return world:film(2, { hz = 20 })
end

local function assert_same_film(expected, actual)
  for index, view in ipairs(actual) do
    assert.same_view(expected[index], view, 0, 0)
  end
end

describe("comfort at zero", function()
  subjects.each(it, "no shake and no sway", function(new_world)
    local calm = { shake = 0, sway = 0 }
    local plain = fly(new_world, {}, calm)
    assert_same_film(plain, fly(new_world, SHAKE, calm, true))
    assert_same_film(plain, fly(new_world, SWAY, calm))
  end)

  subjects.each(it, "no roll and no change of FOV", function(new_world)
    local views = fly(new_world, subjects.LAYERS, { roll = 0, fov = 0 }, true)
    for _, view in ipairs(views) do
      assert.close(0, view.roll, 1e-4)
      assert.equal(views[1].fov, view.fov)
    end
  end)

  it("keeps the horizon level through blends, which tilt it by themselves", function()
    local overhead =
      { "overhead", World.script "return jib.orbit(frame.target.position, 140, -70, 6)" }
    for _, mode in ipairs { "cockpit", "overhead" } do
      for roll, most in pairs { [0] = { 0, 1e-3 }, [1] = { 5, 90 } } do
        local set = { ["blend.duration"] = 1, ["comfort.roll"] = roll }
        local world =
          World.new { modes = { "chase", "cockpit", overhead }, path = subjects.weave, set = set }
        world:step(0)
        world.rig:set_mode(mode)
        local _, tilt = maths.range(world:film(1), function(view)
          return math.abs(view.roll)
        end)
        assert.between(most[1], most[2], tilt, mode)
      end
    end
  end)

  it("leaves a user's mode its own roll, with no step in a blend", function()
    local dutch = { "dutch", World.script "return jib.pose(jib.vec3(0, 0), jib.angles(0, 0, 20))" }
    local set = { ["blend.duration"] = 1, ["blend.curve"] = "linear", ["comfort.roll"] = 0 }
    local world = World.new { modes = { dutch, "cockpit" }, path = subjects.weave, set = set }
    assert.close(20, world:step(0).roll, 1e-3)
    world.rig:set_mode "cockpit"
    for _, view in ipairs(world:film(1)) do
      assert.close(20 * (1 - view.time), view.roll, 1e-3)
    end
  end)

  it("takes the sway out of a hand-held camera", function()
    local function chase(filter)
      return function(options)
        options.modes, options.filters = { "chase" }, { filter }
        return World.new(options)
      end
    end
    assert_same_film(fly(chase(), {}, { sway = 0 }), fly(chase "handheld", {}, { sway = 0 }))
  end)

  it("levels a mode whose own settings roll it", function()
    for _, mode in ipairs { "onboard", "vehicle_orbit", "follow_2d" } do
      local world = World.new { modes = { mode }, set = { [mode .. ".roll"] = 30 } }
      assert.close(30, world:step().roll, 1e-3, mode)
      world.rig:set("comfort.roll", 0)
      assert.close(0, world:run(1).roll, 1e-4, mode)
    end
  end)

  it("is what removes them: at 1 the same flights shake, sway, roll and zoom", function()
    local function chase(options)
      options.modes = { "chase" }
      return World.new(options)
    end
    local plain, felt = fly(chase, {}, {})[20], fly(chase, subjects.LAYERS, {})[20]
    assert.between(0.01, 9, maths.gap(plain.position, fly(chase, SHAKE, {}, true)[20].position))
    assert.between(0.01, 9, maths.gap(plain.position, fly(chase, SWAY, {})[20].position))
    assert.between(1, 20, math.abs(felt.roll))
    assert.between(61, 90, felt.fov)
  end)
end)
