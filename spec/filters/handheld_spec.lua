local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec, angles = maths.vec, maths.angles

-- A mode that takes the target's rotation, and so has no look-at point.
local RIGID = {
  "rigid",
  World.script("return jib.pose(frame.target.position, frame.target.rotation)", "layers = 'none'"),
}

local function turn(world, rotation)
  world.target:submit { position = maths.ZERO, rotation = rotation }
  return world:step(0)
end

-- At rest on `from`, then asked for `to`.
local function jolted(from, to, set)
  local world = World.new { modes = { RIGID }, filters = { "handheld" }, set = set }
  turn(world, from)
  turn(world, to)
  return world
end

-- The share of a step made after t seconds, for x'' = 20 (1 - x) - 5 x'.
local function response(t)
  local pace = math.sqrt(20 - 2.5 ^ 2)
  return 1 - math.exp(-2.5 * t) * (math.cos(pace * t) + 2.5 / pace * math.sin(pace * t))
end

describe("handheld", function()
  it("overshoots a turn by 12%, and settles on it", function()
    local views = jolted(angles(0), angles(10)):film(6)
    local _, peak = maths.range(views, function(view)
      return view.yaw
    end)
    assert.close(10 * (1 + math.exp(-2.5 * math.pi / math.sqrt(13.75))), peak, 0.01)
    assert.close(angles(10), views[#views].rotation, 1e-3)
  end)

  it("follows the spring's curve whatever the frame's length", function()
    for _, hz in ipairs { 2, 30, 1000 } do
      assert.close(
        10 * response(0.5),
        jolted(angles(0), angles(10)):run(0.5, { hz = hz }).yaw,
        1e-2
      )
    end
    assert.close(angles(10), jolted(angles(0), angles(10)):step(100).rotation, 1e-3)
  end)

  it("leans as a spring stepped in tiny steps says, with the force taken over 1/60 s", function()
    local goal, direction, velocity = angles(5) * maths.FORWARD, maths.FORWARD, maths.ZERO
    local worlds = { [30] = jolted(angles(0), angles(5)), [240] = jolted(angles(0), angles(5)) }
    for _ = 1, 10 do
      local force
      for _ = 1, 1000 do
        force = (goal - direction) * 20 - velocity * 5
        velocity = velocity + force * 1e-4
        direction = (direction + velocity * 1e-4):normalized()
      end
      local up = maths.UP - force * (3 / 60)
      local roll = math.deg(math.atan(up:dot(direction:cross(maths.UP)), up.y))
      for hz, world in pairs(worlds) do
        assert.close(roll, world:run(0.1, { hz = hz }).roll, 0.02)
      end
    end
  end)

  it("adds its lean to the incoming roll, which does not lag", function()
    assert.close(30, jolted(angles(0), angles(0, 0, 30)):step().roll, 1e-3)
    local rolled = angles(0, 0, 30)
    local lean = -math.deg(math.atan(3 / 60 * 20 * math.sin(math.rad(5))))
    assert.close(30 + lean, jolted(rolled, rolled * angles(5)):view().roll, 0.1)
  end)

  it("does not lean for a nod", function()
    local view = jolted(angles(0), angles(0, 20)):run(0.2)
    assert.close(angles(0, 20 * response(0.2)), view.rotation, 1e-2)
  end)

  it("swings through an about-turn and over the vertical without a jump", function()
    local set = { ["handheld.lean"] = 0 }
    for _, to in ipairs { angles(180, -17), angles(0, 130) } do
      local views = jolted(angles(0, -17), to, set):film(6)
      assert.between(1, 7.5, maths.greatest_step(views, "rotation")) -- it peaks at 2.3 steps/s
      assert.close(to, views[#views].rotation, 1e-2)
    end
  end)

  it("starts at rest each time that it is enabled", function()
    local world = jolted(angles(0), angles(40))
    world:run(0.2)
    world.rig:set("handheld.enabled", false)
    assert.close(angles(-60), turn(world, angles(-60)).rotation, 1e-3)
    world.rig:set("handheld.enabled", true)
    turn(world, angles(90))
    assert.close(angles(90), world:run(0.2).rotation, 1e-3)
  end)

  it("starts at rest after a teleport", function()
    local world = jolted(angles(0), angles(40))
    world:run(0.2)
    world.target:teleport()
    assert.close(angles(40), world:run(0.1).rotation, 1e-3)
  end)

  it("scales with the player's comfort settings", function()
    local function after(setting, value)
      return jolted(angles(0, -20), angles(10, -20), { [setting] = value }):run(0.1)
    end
    assert.close(angles(10, -20), after("comfort.sway", 0).rotation, 1e-4)
    assert.close(5 + 5 * response(0.1), after("comfort.sway", 0.5).yaw, 1e-2)
    assert.close(0, after("comfort.roll", 0).roll, 1e-4)
  end)
end)

describe("in VR", function()
  it("the horizon is level, whatever the mode and filter do", function()
    local world = jolted(angles(0, 10, 25), angles(30, 10, 25), { ["comfort.vr"] = true })
    for _, view in ipairs(world:film(1)) do
      assert.close(0, view.roll, 1e-3)
    end
  end)

  it("the head is composed last: neither smoothed nor levelled", function()
    local world = jolted(angles(90, 0, 25), angles(90, 0, 25), { ["comfort.vr"] = true })
    world.director:set_head({ 0, 0.1, -0.2 }, angles(20, 5, 10))
    local view = world:step()
    assert.close(angles(110, 5, 10), view.rotation, 1e-3)
    assert.close(vec(0.2, 0.1, 0), view.position)
  end)
end)
