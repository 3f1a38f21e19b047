-- Ambient shake and crashes. The mode sits on its target unrotated, so all that shows is shake.
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"

local vec = maths.vec

local function shaking(settings, options)
  options = options or {}
  options.modes = { { "still", World.fixed(0, 0, options.distance or 0, options.members) } }
  local world = World.new(options)
  for _, source in ipairs { "idle", "rpm", "speed", "ground_wash" } do
    world.rig:set("shake." .. source .. "_amplitude", 0)
  end
  world.rig:set("shake.enabled", true)
  for name, value in pairs(settings) do
    world.rig:set("shake." .. name, value)
  end
  return world
end

local function reach(views)
  return select(
    2,
    maths.range(views, function(view)
      return view.offset:length()
    end)
  )
end

local function turn(views)
  return select(
    2,
    maths.range(views, function(view)
      return view.rotation:angle_to(maths.IDENTITY)
    end)
  )
end

local function correlation(a, b, lag)
  local ab, aa, bb = 0, 0, 0
  for i = 1, #a - lag do
    ab, aa, bb = ab + a[i] * b[i + lag], aa + a[i] ^ 2, bb + b[i + lag] ^ 2
  end
  return ab / math.sqrt(aa * bb)
end

describe("ambient shake", function()
  -- The noise is the same for the same seed, so amplitudes compare as reaches do.
  local function amplitude(world)
    return 0.1 * reach(world:film(1)) / reach(shaking({ idle_amplitude = 0.1 }):film(1))
  end

  describe("has six channels", function()
    local channels = { {}, {}, {}, {}, {}, {} }

    lazy_setup(function()
      local world = shaking { idle_amplitude = 0.1, frequency = 10, rotation = 20 }
      for frame, view in ipairs(world:film(100, { hz = 23 })) do
        local at = view.offset
        for index, value in ipairs {
          at.x,
          at.y,
          at.z,
          view.yaw / 20,
          view.pitch / 20,
          view.roll / 20,
        } do
          channels[index][frame] = value
        end
      end
    end)

    it("that each use the amplitude and stay within it", function()
      for _, channel in ipairs(channels) do
        assert.between(0.05, 0.101, select(2, maths.range(channel, math.abs)))
      end
    end)

    it("that are independent", function()
      for a = 1, 6 do
        for b = a + 1, 6 do
          assert.close(0, correlation(channels[a], channels[b], 0), 0.12)
        end
      end
    end)

    it("that have no period", function()
      for lag = 12, 1200 do
        assert.between(-0.25, 0.25, correlation(channels[1], channels[1], lag))
      end
    end)

    it("that never all rest at once, as gradient noise does on whole numbers", function()
      local views = shaking({ idle_amplitude = 0.1, frequency = 10 }):film(3, { hz = 10 })
      table.remove(views, 1)
      assert.between(0.002, 1, (maths.range(views, function(view)
        return view.offset:length()
      end)))
    end)
  end)

  it("is smooth", function()
    local views = shaking({ idle_amplitude = 1, frequency = 5 }):film(0.5, { hz = 2000 })
    assert.between(1e-3, 0.02, maths.greatest_step(views, "position"))
  end)

  it("depends on the seed", function()
    local first = shaking({ idle_amplitude = 1, seed = 1 }):run(0.37)
    assert.same_view(first, shaking({ idle_amplitude = 1, seed = 1 }):run(0.37, { hz = 200 }))
    assert.is_not.same_view(first, shaking({ idle_amplitude = 1, seed = 2 }):run(0.37), 0.01, 1)
  end)

  it("adds idle, rpm and airspeed", function()
    local world = shaking(
      { idle_amplitude = 0.01, rpm_amplitude = 0.04, speed_amplitude = 0.2, full_speed = 40 },
      { path = World.moving(vec(0, 6, 8)) }
    )
    world.target:set_telemetry("rpm", 0.5)
    assert.close(0.01 + 0.02 + 0.05, amplitude(world))
  end)

  it("stops growing at full speed", function()
    local path = World.moving(vec(400, 0, 0))
    assert.close(0.2, amplitude(shaking({ speed_amplitude = 0.2 }, { path = path })))
  end)

  it("adds ground wash only near the ground", function()
    local function wash(height, rpm)
      local world = shaking { ground_wash_amplitude = 0.2, ground_wash_height = 10 }
      for name, value in pairs { ground_height = height, rpm = rpm } do
        world.target:set_telemetry(name, value)
      end
      return amplitude(world)
    end
    assert.close(0.2, wash(0))
    assert.close(0.05, wash(0, 0.25))
    assert.between(0.02, 0.18, wash(5))
    assert.equal(0, wash(10))
    assert.equal(0, wash(nil))
  end)

  it("only turns an interior view", function()
    local views = shaking({ idle_amplitude = 0.1 }, { members = "layers = 'interior'" }):film(1)
    assert.equal(0, reach(views))
    assert.close(turn(shaking({ idle_amplitude = 0.1 }):film(1)), turn(views))
  end)

  it("moves the eye by at most a share of the arm's clearance", function()
    local world = shaking(
      { idle_amplitude = 3, clearance_share = 0.25 },
      { distance = 4, solid = geometry.wall(1.4) }
    )
    -- The arm is 1.1 long, of which 0.8 is clearance.
    local _, furthest = maths.range(world:film(1), function(view)
      return maths.gap(vec(0, 0, 1.1), view.position)
    end)
    assert.between(0.15, 0.201, furthest)
  end)

  it("is scaled by the player's comfort", function()
    local world = shaking { idle_amplitude = 0.2 }
    world.rig:set("comfort.shake", 0.25)
    assert.close(0.05, amplitude(world))
  end)
end)

describe("a crash", function()
  local function crashed(magnitude, settings)
    settings.enabled = false
    local world = shaking(settings)
    world:step(0)
    world.target:crash(magnitude)
    return world
  end

  local function kick(magnitude, settings)
    return reach(crashed(magnitude, settings):film(0.5))
  end

  it("shakes with ambient shake off, in proportion, up to the cap", function()
    local settings = { crash_scale = 0.01, max_crash_amplitude = 0.3 }
    local unit = kick(10, settings)
    assert.between(0.02, 0.1 * math.sqrt(3), unit)
    assert.close(2 * unit, kick(20, settings))
    assert.close(3 * unit, kick(1e6, settings))
    assert.equal(0, kick(10, { crash_scale = 0 }))
  end)

  it("dies away at its rate", function()
    local slow = crashed(10, { crash_decay = 1 }):run(0.5).offset
    local fast = crashed(10, { crash_decay = 3 }):run(0.5).offset
    assert.close(math.exp(-1), fast:length() / slow:length(), 0.015)
    assert.close(0, crashed(10, {}):run(5).offset:length(), 1e-6)
  end)

  it("is cleared by a respawn", function()
    local world = crashed(10, {})
    assert.between(0.01, 1, reach(world:film(0.1)))
    world.target:respawn()
    local views = world:film(0.2)
    assert.same({ 0, 0 }, { reach(views), turn(views) })
  end)

  it("of another target is not felt", function()
    local world = crashed(0, {})
    world.runtime:target_create("other"):crash(50)
    assert.equal(0, reach(world:film(0.2)))
  end)
end)
