-- Fixed-step hosts, and the two clocks.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

describe("a fixed-step host", function()
  local TICK = 1 / 50

  -- The usual loop. It calls `each(world, time)` with the time that a frame shows.
  local function play(hz, path, each)
    local world, ticks = World.new { modes = { "chase" } }, 0
    local function submit()
      local position, rotation = path(ticks * TICK)
      world.target:submit { position = position, rotation = rotation, tick = TICK }
    end
    submit()
    for frame = 1, 3 * hz do
      while (ticks + 1) * TICK <= frame / hz do
        ticks = ticks + 1
        submit()
      end
      world.runtime:update(1 / hz, 1 / hz, math.max(0, frame / hz / TICK - ticks))
      if ticks > 2 then
        each(world, frame / hz - TICK)
      end
    end
    return world
  end

  for _, hz in ipairs { 20, 60, 144 } do
    it(("draws its target one tick late and without judder at %d Hz"):format(hz), function()
      local function path(time)
        return vec(0, 0, -20 * time), maths.angles(30 * time)
      end
      play(hz, path, function(world, time)
        local shown, position, rotation = world.target:read(), path(time)
        assert.close(position, shown.position, 1e-9)
        assert.close(rotation, shown.rotation, 1e-3)
        assert.close({ 0, 0, -20 }, shown.velocity, 1e-9)
        assert.close(position, world:view().target_position, 1e-9)
      end)
    end)

    it(("gets the lag of speed over rate at %d Hz"):format(hz), function()
      play(hz, World.moving(vec(0, 0, -20)), function(world, time)
        if time > 2.5 then
          assert.close(6 + 20 / 5, world:view().offset.z, 1e-3)
        end
      end)
    end)
  end

  it("has an event and a mouse movement counted once, however many ticks a frame holds", function()
    local counter = World.script(
      [[jib.values.look = (jib.values.look or 0) + frame.input.look_x
      return jib.ortho(frame.target.position, 1)]],
      [[on_event = function(_, _, name)
        if name == "shot" then jib.values.shots = (jib.values.shots or 0) + 1 end
      end]]
    )
    local world = World.new { modes = { { "counter", counter } } }
    for _, ticks in ipairs { 0, 1, 4 } do
      world.runtime:emit "shot"
      world.director:submit { look_x = 2 }
      for _ = 1, ticks do
        world.target:submit { tick = TICK }
        world.director:submit {}
      end
      world.runtime:update(0.01, 0.01, 0.5)
      world.runtime:update(0.001, 0.001, 0.55)
    end
    assert.same({ 3, 6 }, { world.runtime:get_value "shots", world.runtime:get_value "look" })
  end)
end)

describe("the clocks", function()
  local function times_after_slow_motion(members)
    local body = [[jib.values.times = { frame.time, frame.dt, frame.real_dt, frame.input.look_x }
      return jib.ortho(frame.target.position, 1)]]
    local world = World.new { modes = { { "watch", World.script(body, members) } } }
    for _ = 1, 4 do
      world:step(0.0625, { look_rate_x = 100 }, 0.25)
    end
    return world.runtime:get_value "times"
  end

  it("give a mode game time, and a stick real time", function()
    assert.same({ 0.25, 0.0625, 0.25, 25 }, times_after_slow_motion())
  end)

  it("give real time to a mode that asks for it", function()
    assert.same({ 1, 0.25, 0.25, 25 }, times_after_slow_motion "clock = 'real'")
  end)

  it("hold a camera still through a pause, and let it go on as if there had been none", function()
    local options = { modes = { "chase" }, path = World.moving(vec(3, 0, -20)) }
    local paused, unbroken = World.new(options), World.new(options)
    local before = paused:run(0.2)
    for _ = 1, 30 do
      assert.same_view(before, paused:step(0, {}, 1 / 60), 1e-9)
    end
    assert.same_view(unbroken:run(0.4), paused:run(0.2), 1e-9)
  end)
end)
