-- Targets: their derived motion, fixed-step ticks, teleports and warps.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

describe("a target", function()
  it("has a unique name to be found by", function()
    local world = World.new()
    assert.equal(world.target, world.runtime:target_find "player")
    assert.is_nil(world.runtime:target_find "nobody")
    assert.fails("player", world.runtime.target_create, world.runtime, "player")
  end)

  it("derives velocity and acceleration from its positions", function()
    local world = World.new {
      path = function(t)
        return vec(500 + 3 * t, 2 * t * t, 0)
      end,
    }
    world:step(0)
    assert.close(maths.ZERO, world.target:read().velocity, 0)
    world:run(1, { hz = 100 })
    -- A difference gives the velocity of half a frame ago.
    assert.close(vec(3, 4, 0), world.target:read().velocity, 4 * 0.005 + 1e-6)
    assert.close(vec(0, 4, 0), world.target:read().acceleration, 1e-6)
  end)

  it("feels no jolt from first appearing on the move", function()
    local world = World.new {
      path = function(t)
        return vec(30 * t, 0, 0)
      end,
    }
    for frame = 0, 5 do
      world:step(frame == 0 and 0 or 1 / 60)
      assert.close(maths.ZERO, world.target:read().acceleration, 1e-6)
    end
  end)

  it("takes the host's velocity and acceleration as given, and normalises its rotation", function()
    local world = World.new()
    local state = { velocity = { 1, 2, 3 }, acceleration = { 4, 5, 6 }, rotation = { 0, 3, 0, 4 } }
    world.target:submit(state)
    world:step()
    local seen = world.target:read()
    assert.close(state.velocity, seen.velocity)
    assert.close(state.acceleration, seen.acceleration)
    assert.close(0.8, seen.rotation.w)
  end)

  it("keeps its velocity through a pause", function()
    local world = World.new {
      path = function(t)
        return vec(7 * t, 0, 0)
      end,
    }
    world:run(0.1)
    world:step(0)
    assert.close(vec(7, 0, 0), world.target:read().velocity)
  end)
end)

describe("a target submitted in ticks", function()
  local function tick(world, x, yaw)
    world.target:submit { position = { x, 0, 0 }, rotation = maths.angles(yaw or 0), tick = 0.1 }
  end

  it("is seen between its last two, at the ticks' velocity", function()
    local world = World.new()
    tick(world, 0, 0)
    world.runtime:update(0)
    tick(world, 2, 40)
    for _, fraction in ipairs { 0.25, 0.5, 1 } do
      world.runtime:update(0.025, 0.025, fraction)
      local seen = world.target:read()
      assert.close(vec(2 * fraction, 0, 0), seen.position)
      assert.close(maths.angles(40 * fraction), seen.rotation)
      assert.close(vec(20, 0, 0), seen.velocity)
    end
  end)

  it("takes its acceleration from ticks, however many fall in a frame", function()
    local world, ticks = World.new(), 1
    tick(world, 0)
    world.runtime:update(0)
    for _, count in ipairs { 4, 0, 1, 3, 0, 0, 2 } do
      for _ = 1, count do
        tick(world, 3 * (ticks * 0.1) ^ 2)
        ticks = ticks + 1
      end
      world.runtime:update(0.07, 0.07, 0.5)
      assert.close(vec(6, 0, 0), world.target:read().acceleration)
    end
  end)

  it("is not drawn part of the way along a teleport", function()
    local world = World.new()
    tick(world, 0)
    tick(world, 1)
    world.runtime:update(0.1, 0.1, 0.5)
    world.target:teleport()
    tick(world, 1000)
    world.runtime:update(0.1, 0.1, 0.5)
    assert.close(vec(1000, 0, 0), world.target:read().position)
    assert.close(maths.ZERO, world.target:read().velocity)
  end)

  it("teleports once more if the new place comes a tick after the call, and only then", function()
    for place, speed in pairs { [1000] = 10, [2] = 0 } do
      local world = World.new()
      tick(world, 1)
      world.runtime:update(0.1, 0.1, 1)
      tick(world, place)
      world.target:teleport()
      world.runtime:update(0.1, 0.1, 1)
      tick(world, 1001)
      world.runtime:update(0.1, 0.1, 1)
      assert.close(vec(speed, 0, 0), world.target:read().velocity)
    end
  end)

  it("may take over from frames, in a frame that has both", function()
    local world = World.new()
    world:run(0.1)
    world.target:submit { position = { 1, 0, 0 } }
    tick(world, 2)
    world.runtime:update(0.1, 0.1, 1)
    assert.close(vec(20, 0, 0), world.target:read().velocity)
  end)

  it("keeps its speed through a warp that is shorter than a tick's travel", function()
    for _, case in ipairs { { before = 0.4, after = 0 }, { before = 0, after = -0.4 } } do
      local world = World.new()
      for x = 0, 1 do
        tick(world, x)
        world.runtime:update(0.1, 0.1, 1)
      end
      tick(world, 2)
      world.target:warp { case.before, 0, 0 }
      tick(world, 3 + case.before + case.after)
      world.target:warp { case.after, 0, 0 }
      world.runtime:update(0.2, 0.2, 1)
      assert.close(vec(10, 0, 0), world.target:read().velocity)
    end
  end)

  it("is drawn on the far side of a warp, in either call order", function()
    for _, warp_first in ipairs { true, false } do
      local world = World.new()
      tick(world, 0)
      tick(world, 1)
      world.runtime:update(0.1, 0.1, 0.5)
      if warp_first then
        world.target:warp { -100, 0, 0 }
      end
      tick(world, -98)
      if not warp_first then
        world.target:warp { -100, 0, 0 }
      end
      world.runtime:update(0.1, 0.1, 0.5)
      assert.close(vec(-98.5, 0, 0), world.target:read().position)
      assert.close(vec(10, 0, 0), world.target:read().velocity)
    end
  end)
end)

describe("a jump", function()
  local function counting(members)
    local count = "activate = function() jib.values.starts = (jib.values.starts or 0) + 1 end,"
    local world = World.new { modes = { { "shot", World.fixed(0, 0, 5, count .. members) } } }
    world:step()
    return world
  end

  local WARP = "warp = function(_, delta) jib.values.delta = delta end"

  it("by teleport activates the mode afresh", function()
    local world = counting(WARP)
    world.target:teleport()
    world:run(0.1)
    assert.equal(2, world.runtime:get_value "starts")
  end)

  it("by teleport ends a blend", function()
    local world = World.new { set = { ["blend.duration"] = 5 } }
    world:step()
    world.rig:set_mode "orbit"
    world:run(1)
    world.target:teleport()
    assert.equal(1, world:step().blend_progress)
  end)

  it("by warp tells the mode the sum of the frame's moves", function()
    local world = counting(WARP)
    world.target:warp { 1, 0, 0 }
    world.target:warp { 0, 2, 0 }
    world:step()
    assert.close(vec(1, 2, 0), world.runtime:get_value "delta")
    assert.equal(1, world.runtime:get_value "starts")
  end)

  it("by warp activates a mode with no hook afresh", function()
    local world = counting ""
    world.target:warp { 1, 0, 0 }
    world:step()
    assert.equal(2, world.runtime:get_value "starts")
  end)

  it("of the world's origin moves the view and nothing that scripts see", function()
    local world = World.new { path = World.moving(vec(0, 0, -10)) }
    local before = world:run(4)
    world.runtime:shift_origin { 5000, 0, 0 }
    world.path = function(t)
      return vec(5000, 0, -10 * t)
    end
    local after = world:step()
    assert.close(5000, after.position.x)
    assert.close(before.offset, after.offset)
  end)
end)
