-- Runs in LÖVE, in place of a copy of the example's main.lua: plays the game and prints what shows.
local love = require "love"
require "game"

local held

function love.keyboard.isDown(key)
  return key == held
end

local function play(seconds, key)
  held = key
  for _ = 1, seconds * 50 do
    love.update(1 / 50)
  end
end

-- The world's pixels at the window's edges, and the middle of the yellow that is the player.
local function report(moment)
  local canvas = love.graphics.newCanvas()
  love.graphics.origin()
  canvas:renderTo(love.draw)
  local left, top = love.graphics.inverseTransformPoint(0, 0)
  local right, bottom = love.graphics.inverseTransformPoint(canvas:getDimensions())
  local sum, count = 0, 0
  canvas:newImageData():mapPixel(function(x, _, red, green, blue, alpha)
    if red > 0.9 and blue < 0.3 then
      sum, count = sum + x + 0.5, count + 1
    end
    return red, green, blue, alpha
  end)
  print(table.concat({ moment, left, top, right, bottom, sum / count }, ","))
end

local function edit_rig(from, to)
  local text = love.filesystem.read("rig.lua"):gsub(from, to)
  local file = assert(io.open(love.filesystem.getSource() .. "/rig.lua", "w"))
  file:write(text)
  file:close()
  play(2)
end

function love.run()
  print "moment,left,top,right,bottom,player_x"
  play(1)
  report "start"
  play(4, "right")
  play(2)
  report "next room"
  edit_rig("ortho_size = 4.5", "ortho_size = 2.25")
  report "edited"
  edit_rig("modes =", "modes = =")
  report "broken"
  return function()
    return 0
  end
end
