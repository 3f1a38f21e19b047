-- Each engine's space, written out from its own convention so that it checks the presets.
local maths = require "spec.support.maths"

local vec = maths.vec

local Engine = {}
Engine.__index = Engine

-- `axes` takes right, up and back to the engine's x, y and z. `depth` is near's, then far's.
local function engine(name, axes, traits)
  traits.name, traits.axes, traits.conventions = name, axes, traits.conventions or name
  traits.units, traits.depth = traits.units or 1, traits.depth or { -1, 1 }
  return setmetatable(traits, Engine)
end

function Engine:direction(v)
  return vec(self.axes(v.x, v.y, v.z))
end

function Engine:point(v)
  return self:direction(v) * self.units
end

-- Seen in a mirror, a turn goes the other way round.
function Engine:rotation(q)
  local axis = self:direction(q) * (self.left_handed and -1 or 1)
  return maths.quat(axis.x, axis.y, axis.z, q.w)
end

function Engine:fov(vertical, aspect)
  return 2 * math.deg(math.atan(math.tan(math.rad(vertical) / 2) * (self.wide and aspect or 1)))
end

function Engine:shape(vertices)
  local converted = {}
  for index, vertex in ipairs(vertices) do
    converted[index] = self:point(vertex)
  end
  return converted
end

-- stylua: ignore
return {
  engine("opengl", function(x, y, z) return x, y, z end, {}),
  engine("godot", function(x, y, z) return x, y, z end, {}),
  engine("unity", function(x, y, z) return x, y, -z end, { left_handed = true }),
  engine("unreal", function(x, y, z) return -z, x, y end,
    { left_handed = true, units = 100, wide = true, depth = { 1, 0 } }),
  engine("y_down_2d", function(x, y, z) return x, -y, -z end,
    { units = 32, conventions = { preset = "y_down_2d", units_per_metre = 32 } }),
  engine("a Z-up engine in feet", function(x, y, z) return x, -z, y end, {
    units = 1 / 0.3048,
    depth = { 0, 1 },
    conventions = {
      right = "+x", up = "+z", forward = "+y", units_per_metre = 1 / 0.3048, depth = "zero_to_one",
    },
  }),
}
