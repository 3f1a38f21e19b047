-- One flight that uses everything a host can say about space, told in any engine's terms.
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"

local vec = maths.vec
local flight = { ASPECT = 1.5 }

flight.RIG = [[return {
  modes = { "chase", "cockpit", "orbit" },
  collision = { enabled = true },
  blend = { duration = 0.3 },
  shake = { enabled = true },
  feel = { bank_roll = 0.5, sway = 0.05, head_sway = 0.01, fov_kick = 0.2 },
}]]

local function path(time)
  return vec(4 * math.sin(2 * time), 2 + time, -9 * time),
    maths.angles(40 * math.cos(2 * time), 10 * time, 25 * math.sin(3 * time))
end

-- A ceiling, 0.1 m up for each metre flown, that the first second's camera is pressed under.
local function add_ceiling(world, engine)
  local sheet = geometry.quad({ -20, 0, 20 }, { 20, 0, 20 }, { 20, 0, -8 }, { -20, 0, -8 })
  local mesh = world.runtime:mesh_create { vertices = engine:shape(sheet) }
  mesh:move(engine:point(vec(0, 3, 0)), engine:rotation(maths.angles(0, 6)))
end

local function cues(world, engine, place)
  local target, director = world.target, world.director
  return {
    [40] = function()
      director:add_impulse {
        envelope = "explosion",
        strength = 0.3 * engine.units,
        position = place(vec(8, 0, -8)),
        radius = 40 * engine.units,
        speed = 100 * engine.units,
      }
    end,
    [60] = function()
      world.rig:next_mode()
    end,
    [90] = function()
      local push = engine:direction(vec(1, 2, 3))
      director:add_impulse { envelope = "recoil", strength = 0.2 * engine.units, direction = push }
      director:set_head(engine:point(vec(0.05, 0.02, 0)), engine:rotation(maths.angles(5, 3, 1)))
    end,
    [110] = function()
      world.rig:set_mode("orbit", { blend = 0.2 })
      target:crash(4)
    end,
    [130] = function()
      director:suspend {
        position = place(vec(3, 9, -10)),
        rotation = engine:rotation(maths.angles(20, -30, 5)),
        fov = engine:fov(40, flight.ASPECT),
      }
    end,
    [140] = function()
      director:resume()
    end,
  }
end

-- Returns the 180 views and the world. `options` may have `start(world)`, `open_sky`, and `shift`:
-- at each 50th frame the host moves its world by that, in its own terms.
function flight.fly(engine, options)
  options = options or {}
  local world = World.new { rig = flight.RIG, config = { conventions = engine.conventions } }
  local target, origin, warped, views = world.target, maths.ZERO, maths.ZERO, {}
  local function place(point)
    return engine:point(point + warped) + origin
  end
  world.director:set_aspect(flight.ASPECT)
  target:set_size(engine:point(vec(1, 2, 3)))
  target:set_anchor("cockpit", engine:point(vec(0.3, 0.5, -1)), engine:rotation(maths.angles(9, 4)))
  target:set_anchor("pivot", engine:point(vec(0, 0.2, 0.1)))
  if not options.open_sky then
    add_ceiling(world, engine)
  end
  if options.start then
    options.start(world)
  end

  local script = cues(world, engine, place)
  for frame = 1, 180 do
    if options.shift and frame % 50 == 0 then
      origin = origin + options.shift
      world.runtime:shift_origin(options.shift)
    end
    if frame == 165 then
      warped = vec(100, 0, 50)
      target:warp(engine:point(warped))
    end
    if script[frame] then
      script[frame]()
    end
    local position, rotation = path(frame / 60)
    target:submit { position = place(position), rotation = engine:rotation(rotation) }
    views[frame] = world:step(1 / 60, { look_x = 0.4, look_y = -0.1, free_look = frame > 70 })
    views[frame].origin = origin
  end
  return views, world
end

return flight
