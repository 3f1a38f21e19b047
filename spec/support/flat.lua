-- A 2D world whose target is walked by hand. By default the view is 16 by 8.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local flat = {}

-- A user's own 2D mode that knows nothing of rooms, and does not smooth.
flat.PLAIN = {
  "plain",
  World.script "return jib.ortho(frame.target.position + jib.vec3(0, 0, 10), 4)",
}

-- Takes the options of World.new, and `rooms` and the target's starting place, `at`.
function flat.world(options)
  options.modes = options.modes or { "follow_2d" }
  local world = World.new(options)
  world.director:set_aspect(options.aspect or 2)
  if options.modes[1] == "follow_2d" and not (options.set or {})["follow_2d.ortho_size"] then
    world.rig:set("follow_2d.ortho_size", 4)
  end
  world.rig:set("bounds.rooms", options.rooms)
  flat.put(world, table.unpack(options.at or { 0, 0 }))
  world:advance(0)
  return world
end

function flat.put(world, x, y)
  world.target:submit { position = { x, y or 0, 0 } }
  return world
end

-- How far the view's furthest corner is outside a room; negative if all are inside.
function flat.overhang(view, room)
  local furthest = -math.huge
  for _, sign in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } } do
    local corner = maths.vec(sign[1] * view.aspect, sign[2], 0) * view.ortho_size
    corner = view.rotation * corner + view.position
    furthest = math.max(
      furthest,
      math.abs(corner.x - room.center[1]) - room.size[1] / 2,
      math.abs(corner.y - room.center[2]) - room.size[2] / 2
    )
  end
  return furthest
end

return flat
