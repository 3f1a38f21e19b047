-- Vectors and rotations in double precision, written apart from the library so that they check it.
-- Angles are degrees: yaw to the right, pitch up, roll clockwise as the camera sees it.
local maths = {}

local Vec, Quat = {}, {}
Vec.__index, Quat.__index = Vec, Quat

local function vec(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vec)
end

local function quat(x, y, z, w)
  return setmetatable({ x = x, y = y, z = z, w = w }, Quat)
end

maths.vec, maths.quat = vec, quat
maths.ZERO, maths.IDENTITY = vec(0, 0, 0), quat(0, 0, 0, 1)
maths.RIGHT, maths.UP, maths.FORWARD = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, -1)

-- A plain table of three or four numbers, named or not, as a vector or a rotation.
function maths.lift(t)
  local x, y, z, w = t.x or t[1], t.y or t[2], t.z or t[3], t.w or t[4]
  return w and quat(x, y, z, w) or vec(x, y, z)
end

function Vec.__add(a, b)
  return vec(a.x + b.x, a.y + b.y, a.z + b.z)
end

function Vec.__sub(a, b)
  return vec(a.x - b.x, a.y - b.y, a.z - b.z)
end

function Vec.__mul(v, scale)
  return vec(v.x * scale, v.y * scale, v.z * scale)
end

function Vec.__unm(v)
  return v * -1
end

function Vec.__tostring(v)
  return ("(%.9g, %.9g, %.9g)"):format(v.x, v.y, v.z)
end

function Vec.dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z
end

function Vec.cross(a, b)
  return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

function Vec:length()
  return math.sqrt(self:dot(self))
end

function Vec:normalized()
  return self * (1 / self:length())
end

function Vec.angle_to(a, b)
  return math.deg(math.atan(a:cross(b):length(), a:dot(b)))
end

-- Times a rotation, or times a vector.
function Quat.__mul(a, b)
  local axis = vec(a.x, a.y, a.z)
  if not b.w then
    local twice = axis:cross(b) * (2 / (axis:dot(axis) + a.w * a.w))
    return twice * a.w + axis:cross(twice) + b
  end
  local other = vec(b.x, b.y, b.z)
  local v = other * a.w + axis * b.w + axis:cross(other)
  return quat(v.x, v.y, v.z, a.w * b.w - axis:dot(other))
end

function Quat:inverse()
  return quat(-self.x, -self.y, -self.z, self.w)
end

function Quat:length()
  return math.sqrt(self.x ^ 2 + self.y ^ 2 + self.z ^ 2 + self.w ^ 2)
end

function Quat.angle_to(a, b)
  local turn = a:inverse() * b
  return 2 * math.deg(math.atan(vec(turn.x, turn.y, turn.z):length(), math.abs(turn.w)))
end

-- Yaw, pitch and roll.
function Quat:angles()
  local forward, right, up = self * maths.FORWARD, self * maths.RIGHT, self * maths.UP
  return math.deg(math.atan(forward.x, -forward.z)),
    math.deg(math.atan(forward.y, math.sqrt(forward.x ^ 2 + forward.z ^ 2))),
    math.deg(math.atan(-right.y, up.y))
end

function Quat:__tostring()
  return ("(yaw %.7g, pitch %.7g, roll %.7g)"):format(self:angles())
end

-- Anticlockwise as seen from the tip of `axis`.
function maths.axis_angle(axis, degrees)
  local half = math.rad(degrees) / 2
  local v = axis:normalized() * math.sin(half)
  return quat(v.x, v.y, v.z, math.cos(half))
end

function maths.angles(yaw, pitch, roll)
  return maths.axis_angle(maths.UP, -yaw)
    * maths.axis_angle(maths.RIGHT, pitch or 0)
    * maths.axis_angle(maths.FORWARD, roll or 0)
end

function maths.wrap(degrees)
  return (degrees + 180) % 360 - 180
end

-- How far apart two numbers, two vectors or two rotations are.
function maths.gap(a, b)
  if type(a) == "number" then
    return math.abs(a - b)
  end
  a, b = maths.lift(a), maths.lift(b)
  return a.w and a:angle_to(b) or (a - b):length()
end

-- The least and the greatest of `measure(item, index)` over a list that is not empty.
function maths.range(list, measure)
  assert(#list > 0, "nothing to measure")
  local least, greatest = math.huge, -math.huge
  for index, item in ipairs(list) do
    local value = measure(item, index)
    assert(value == value, "measured NaN")
    least, greatest = math.min(least, value), math.max(greatest, value)
  end
  return least, greatest
end

-- The greatest gap in `field` between one view and the next.
function maths.greatest_step(views, field)
  local _, greatest = maths.range(views, function(view, index)
    return maths.gap(view[field], (views[index - 1] or view)[field])
  end)
  return greatest
end

-- A repeatable function(low, high) that leaves math.random alone.
function maths.random(seed)
  return function(low, high)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return low + (high - low) * ((seed >> 11) / 2 ^ 53)
  end
end

-- One item of a list.
function maths.pick(random, list)
  return list[math.floor(random(1, #list + 1))]
end

-- A point in the cube that reaches this far from the origin.
function maths.scatter(random, reach)
  return vec(random(-reach, reach), random(-reach, reach), random(-reach, reach))
end

function maths.tumble(random)
  return maths.angles(random(-180, 180), random(-90, 90), random(-180, 180))
end

return maths
