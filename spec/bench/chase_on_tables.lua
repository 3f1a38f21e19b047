-- scripts/modes/chase.lua as it would be written without Jib's vectors, dampers and look-at: on
-- plain tables with operators. Jib's values serve only to read the target and to return the pose.
local jib = require "jib"
local sqrt, exp, min, sin, cos, atan = math.sqrt, math.exp, math.min, math.sin, math.cos, math.atan
local setmetatable = setmetatable

local Vector = {}
Vector.__index = Vector

local function vector(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vector)
end

function Vector.__add(a, b)
  return vector(a.x + b.x, a.y + b.y, a.z + b.z)
end

function Vector.__sub(a, b)
  return vector(a.x - b.x, a.y - b.y, a.z - b.z)
end

function Vector.__mul(a, factor)
  return vector(a.x * factor, a.y * factor, a.z * factor)
end

function Vector.cross(a, b)
  return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

function Vector.length(a)
  return sqrt(a.x * a.x + a.y * a.y + a.z * a.z)
end

local function rotate(rotation, point)
  local axis = vector(rotation.x, rotation.y, rotation.z)
  local twice = axis:cross(point) * 2
  return point + twice * rotation.w + axis:cross(twice)
end

local function look_at(eye, point, fov)
  local sight = point - eye
  local yaw = atan(sight.x, -sight.z) / 2
  local pitch = atan(sight.y, sqrt(sight.x * sight.x + sight.z * sight.z)) / 2
  local sy, cy, sp, cp = sin(yaw), cos(yaw), sin(pitch), cos(pitch)
  return jib.pose(jib.vec3(eye.x, eye.y, eye.z), jib.quat(cy * sp, -sy * cp, sy * sp, cy * cp), fov)
end

local function damper(value)
  return { value = value, goal = value }
end

local function step(state, goal, rate, dt)
  local span = rate * dt
  if span > 0 then
    local share, value, last = 1 - exp(-span), state.value, state.goal
    state.value = value + (last - value) * share + (goal - last) * (1 - share / span)
  end
  state.goal = goal
  return state.value
end

local params = {
  offset = vector(0, 2, 6),
  follow_rate = 5,
  lead = 0.15,
  max_lead = 3,
  lead_rate = 4,
  fov = 60,
  speed_fov = 15,
  full_speed = 50,
  fov_rate = 3,
}

local function goals(target, late)
  local position, velocity = vector(target.position:unpack()), vector(target.velocity:unpack())
  local speed = velocity:length()
  return position + rotate(target.rotation, params.offset),
    position + velocity * (min(params.lead, params.max_lead / speed) + late),
    min(1, speed / params.full_speed)
end

local Chase = {}

function Chase:activate(frame)
  local eye, focus, pace = goals(frame.target, 0)
  self.eye, self.focus, self.pace = damper(eye), damper(focus), damper(pace)
end

function Chase:update(frame)
  local dt = frame.dt
  local eye, focus, pace = goals(frame.target, 1 / params.lead_rate)
  eye = step(self.eye, eye, params.follow_rate, dt)
  focus = step(self.focus, focus, params.lead_rate, dt)
  pace = step(self.pace, pace, params.fov_rate, dt)
  return look_at(eye, focus, params.fov + params.speed_fov * pace * frame.comfort.fov)
end

return Chase
