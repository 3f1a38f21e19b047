-- Watches from one direction and slides to keep the target at a place on the screen: the camera of
-- an isometric or side-on game.
local composer = require "jib.composer"
local jib = require "jib"

---@class Composer: jib.Mode
local Composer = {
  params = composer.params {
    yaw = { default = 0, min = -180, max = 180, unit = "deg", doc = "Direction of the view" },
    pitch = { default = -30, min = -90, max = 90, unit = "deg", doc = "Below 0 looks down" },
    distance = { default = 12, min = 0.1, max = 10000, unit = "m", doc = "Eye to target" },
    dead_depth = { default = 0.2, min = 0, max = 1, doc = "Dead zone in depth, share of distance" },
    fov = { default = 45, min = 1, max = 150, unit = "deg", doc = "Field of view" },
    ortho_size = {
      default = 0,
      min = 0,
      max = 1e5,
      unit = "m",
      doc = "Half the height of an orthographic view; 0 is perspective",
    },
    inherit = { default = false, doc = "Take the outgoing camera's heading in place of yaw" },
  },
}

---@param frame jib.Frame
function Composer:activate(frame)
  self.composer = composer.new()
  self.heading = self.params.inherit and frame.previous and frame.previous.rotation.heading or false
end

---@param frame jib.Frame
function Composer:update(frame)
  local rotation = jib.angles(self.heading or self.params.yaw, self.params.pitch)
  return composer.slide(self.composer, frame, self.params, frame.target, rotation)
end

---@param delta jib.Vec3
function Composer:warp(delta)
  composer.shift(self.composer, delta)
end

return Composer
