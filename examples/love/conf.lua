-- LÖVE's settings for the game.
local love = require "love"

---@param settings table
function love.conf(settings)
  settings.window.title = "Arrow keys walk, space stamps. Edit rig.lua as you play"
  settings.window.width, settings.window.height = 960, 540
  settings.window.resizable = true
  settings.modules.audio = false
end
