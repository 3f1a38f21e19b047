-- The cockpit mode.
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"

local angles, vec = maths.angles, maths.vec
local HELD = { input = { free_look = true } }

describe("cockpit", function()
  it("rides rigidly on a named mount, or else at its offset", function()
    local set = { ["cockpit.offset"] = { 0, 1, -2 }, ["cockpit.mount"] = "pilot" }
    local path = World.moving(vec(50, 0, 0), angles(90, 0, 90))
    local world = World.new { modes = { "cockpit" }, path = path, set = set }
    local view = world:run(0.2)
    assert.close(vec(2, 0, 1), view.offset)
    assert.close(angles(90, 0, 90), view.rotation)

    world.target:set_anchor("pilot", { 0, 0, -3 }, angles(0, -10))
    view = world:step()
    assert.close(vec(3, 0, 0), view.offset)
    assert.close(angles(90, 0, 90) * angles(0, -10), view.rotation)
  end)

  it("looks about only while free look is held, within its limits", function()
    local set = { ["cockpit.max_yaw"] = 100, ["cockpit.min_pitch"] = -30 }
    local world = World.new { modes = { "cockpit" }, set = set }
    assert.close(maths.IDENTITY, world:run(0.2, { input = { look_x = 5 } }).rotation)
    world:step(nil, { free_look = true, look_x = 40, look_y = 20 })
    assert.close(angles(40, 20), world:run(1, HELD).rotation, 1e-3)
    world:step(nil, { free_look = true, look_x = -900, look_y = -900 })
    assert.close(angles(-100, -30), world:run(1, HELD).rotation, 1e-3)
  end)

  it("eases back when free look is let go", function()
    local world = World.new { modes = { "cockpit" } }
    world:step(nil, { free_look = true, look_x = 80 })
    world:run(1, HELD)
    -- A goal that decays at 6/s, through a damper of 20/s.
    local left = (20 * math.exp(-6 * 0.25) - 6 * math.exp(-20 * 0.25)) / 14
    assert.close(80 * left, world:run(0.25).yaw, 0.05)
    assert.close(0, world:run(3).yaw, 1e-3)
  end)

  it("is an interior view, with no arm and no positional shake", function()
    local set = { ["shake.enabled"] = true, ["shake.idle_amplitude"] = 1 }
    local world = World.new { modes = { "cockpit" }, solid = geometry.wall(-0.2), set = set }
    assert.close(world.rig:get "cockpit.offset", world:run(0.3).position, 1e-9)
  end)
end)
