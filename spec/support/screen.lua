-- Where things show in a view, worked out apart from the library.
local maths = require "spec.support.maths"

local screen = {}

local function slope_of(view)
  return math.tan(math.rad(view.fov) / 2)
end

local function seen(view, point)
  return view.rotation:inverse() * (maths.lift(point) - view.position)
end

-- From (0, 0) at the top left to (1, 1) at the bottom right.
function screen.place(view, point)
  local at = seen(view, point)
  assert(at.z < 0, "the point is behind the eye")
  local half = view.ortho_size > 0 and view.ortho_size or -at.z * slope_of(view)
  return 0.5 + at.x / (2 * half * view.aspect), 0.5 - at.y / (2 * half)
end

-- Metres between a sphere and the nearest side of the frustum; negative if it pokes out.
function screen.clearance(view, center, radius)
  local at = seen(view, center)
  local function inside(offset, stretch)
    if view.ortho_size > 0 then
      return view.ortho_size * stretch - math.abs(offset)
    end
    local angle = math.atan(slope_of(view) * stretch)
    return -at.z * math.sin(angle) - math.abs(offset) * math.cos(angle)
  end
  return math.min(inside(at.x, view.aspect), inside(at.y, 1), -at.z - view.near_plane) - radius
end

-- What the next frame draws: a list for each kind.
function screen.drawn(world)
  local kinds = { line = {}, point = {}, sphere = {}, screen_line = {}, watch = {} }
  world.runtime:set_drawing(true)
  world:step()
  for _, drawing in ipairs(world.runtime:drawings()) do
    table.insert(kinds[drawing.kind], drawing)
  end
  return kinds
end

return screen
