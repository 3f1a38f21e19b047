local jib = require "jib"

local Overhead = {
  params = {
    height = { default = 10, min = 1, max = 100, unit = "m", doc = "Height above the target" },
    rate = { default = 4, min = 0, max = 100, unit = "1/s", doc = "Pull to the target" },
  },
}

function Overhead:activate(frame)
  self.focus = jib.damper(frame.target.position)
  self.fov = 50
end

function Overhead:on_event(_, name, payload)
  if name == "spotted" then
    self.fov = payload.fov + payload.who.size.y + jib.values.bonus
  end
end

function Overhead:update(frame)
  local focus = self.focus:step(frame.target.position, self.params.rate, frame.dt)
  local height = self.params.height + (frame.target.telemetry.altitude or 0)
  return jib.look_at(focus + jib.vec3(0, height, 5), focus, self.fov)
end

function Overhead:warp(delta)
  self.focus:shift(delta)
end

return Overhead
