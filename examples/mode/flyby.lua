-- A mode of your own: it waits beside the target's path, pans as it goes by, then cuts ahead again.
-- Watch it with `jib view --scene car --mode flyby.lua`.
local jib = require "jib"

---@class Flyby: jib.Mode
local Flyby = {
  params = {
    spot = { default = jib.vec3(4, 2, -25), unit = "m", doc = "Right, above and behind at a cut" },
    range = { default = 30, min = 1, max = 1000, unit = "m", doc = "Beyond this it cuts" },
    height = { default = 8, min = 0.1, max = 100, unit = "m", doc = "Of the view at the target" },
  },
}

---@param frame jib.Frame
function Flyby:activate(frame)
  self.eye = frame.target.position + jib.angles(frame.target.heading) * self.params.spot
end

---@param frame jib.Frame
function Flyby:update(frame)
  local subject, params = frame.target.position, self.params
  if self.eye:distance(subject) > params.range then
    self:activate(frame)
  end
  local fov = 2 * math.deg(math.atan(params.height / 2, self.eye:distance(subject)))
  return jib.look_at(self.eye, subject, jib.clamp(fov, 5, 90))
end

---@param delta jib.Vec3
function Flyby:warp(delta)
  self.eye = self.eye + delta
end

return Flyby
