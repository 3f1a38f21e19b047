-- The chase mode.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

local function chasing(velocity, set, rotation)
  return World.new { modes = { "chase" }, path = World.moving(velocity, rotation), set = set }
end

-- Where the view's centre crosses the target's level, relative to the target.
local function looked_at(view)
  return view.offset - view.forward * (view.offset.y / view.forward.y)
end

describe("chase", function()
  it("starts on an anchor in the target's own space, upright and looking at the target", function()
    local view = chasing(maths.ZERO, {}, maths.angles(90, 0, 90)):step()
    assert.close(vec(-6, 0, 2), view.position)
    assert.close(-view.offset:normalized(), view.forward)
    assert.close(0, view.roll)
  end)

  it("trails its anchor by v / rate", function()
    local set = { ["chase.offset"] = { 1, 3, 9 }, ["chase.follow_rate"] = 8 }
    assert.close(vec(1 - 2, 3, 9 + 3), chasing(vec(16, 0, -24), set):run(3).offset)
  end)

  it("leads the velocity from the first frame, up to a limit", function()
    local set = { ["chase.lead"] = 0.2, ["chase.max_lead"] = 3 }
    for speed, lead in pairs { [10] = 2, [40] = 3 } do
      for _, view in ipairs(chasing(vec(speed, 0, 0), set):film(0.5)) do
        assert.close(vec(lead, 0, 0), looked_at(view), 1e-3)
      end
    end
  end)

  it("does not jerk when the target stops dead", function()
    local world = World.new {
      modes = { "chase" },
      path = function(t)
        return vec(8 * math.min(t, 2), 0, 0)
      end,
    }
    world:run(1.9)
    -- Losing the 1.2 m lead at once would turn the view by 9 degrees.
    assert.between(0, 2, maths.greatest_step(world:film(1), "rotation"))
  end)

  it("widens with speed, as far as the player's comfort allows", function()
    local set = { ["chase.fov"] = 50, ["chase.speed_fov"] = 20, ["chase.full_speed"] = 40 }
    assert.close(50, chasing(maths.ZERO, set):step().fov)
    assert.close(55, chasing(vec(0, 6, -8), set):step().fov)
    assert.close(70, chasing(vec(0, 0, -400), set):step().fov)
    set["comfort.fov"] = 0.5
    assert.close(60, chasing(vec(0, 0, -400), set):step().fov)
  end)

  it("ignores look input unless its orbit is on", function()
    local look = { input = { free_look = true, look_x = 3 } }
    assert.close(vec(0, 2, 6), chasing(maths.ZERO):run(0.5, look).position)

    local world = chasing(maths.ZERO, { ["chase.orbit"] = true })
    world:run(0.5, look)
    assert.close(vec(-6, 2, 0), world:run(3, { input = { free_look = true } }).position, 1e-3)
    assert.close(vec(-6, 2, 0), world:run(1.9).position, 1e-3)
    assert.close(vec(0, 2, 6), world:run(6).position, 1e-3)
  end)

  it("makes under 400 bytes of garbage a frame", function()
    local world = chasing(vec(3, 0, -20))
    world:run(1)
    local before = world.runtime:read_stats().script_garbage
    world:run(1)
    assert.between(1, 399, (world.runtime:read_stats().script_garbage - before) / 60)
  end)
end)
