-- A walk through three rooms, filmed by Jib. From Jib's folder, once it is built:
--   JIB_LIBRARY=build/lua/libjib.so love examples/love
local Camera = require "camera"
local love = require "love"

local TILE = 32 -- pixels
local SPEED = 7 * TILE -- a second
local RADIUS = 11

local MAP = {
  "########################################",
  "#......................##,,,,,,,,,,,,,,#",
  "#......................##,,,,,,,,,,,,,,#",
  "#....##..........##....##,,,#,,,,,,#,,,#",
  "#....##..........##....##,,,,,,,,,,,,,,#",
  "#.......................,,,,,,,,,,,,,,,#",
  "#.......................,,,,,,,,,,,,,,,#",
  "#....##..........##....##,,,,,,,,,,,,,,#",
  "#....##..........##....##,,,#,,,,,,#,,,#",
  "#......................##,,,,,,,,,,,,,,#",
  "#......................##,,,,,,,,,,,,,,#",
  "###########..##################,,#######",
  "###########::##################::#######",
  "#::::::::::::::::::::::::::::::::::::::#",
  "#::::::::::::::::::::::::::::::::::::::#",
  "#::::#::::#::::#::::#::::#::::#::::#:::#",
  "#::::::::::::::::::::::::::::::::::::::#",
  "#::::#::::#::::#::::#::::#::::#::::#:::#",
  "#::::::::::::::::::::::::::::::::::::::#",
  "#::::::::::::::::::::::::::::::::::::::#",
  "########################################",
}
local COLORS = {
  ["#"] = { 0.36, 0.39, 0.48 },
  ["."] = { 0.13, 0.22, 0.2 },
  [","] = { 0.25, 0.16, 0.2 },
  [":"] = { 0.13, 0.17, 0.28 },
}

local player = { x = 3 * TILE, y = 6 * TILE }
local camera = Camera.new("rig.lua", TILE)

---@param x number
---@param y number
---@return boolean
local function fits(x, y)
  for row = math.ceil((y - RADIUS) / TILE), math.ceil((y + RADIUS) / TILE) do
    local tiles = MAP[row]:sub(math.ceil((x - RADIUS) / TILE), math.ceil((x + RADIUS) / TILE))
    if tiles:find "#" then
      return false
    end
  end
  return true
end

---@param less string
---@param more string
---@return integer
local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

---@param dt number
function love.update(dt)
  local step = SPEED * math.min(dt, 0.1)
  local x, y = player.x + axis("left", "right") * step, player.y + axis("up", "down") * step
  player.x = fits(x, player.y) and x or player.x
  player.y = fits(player.x, y) and y or player.y
  camera:follow(player.x, player.y, dt)
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    camera:shake(8)
  end
end

function love.draw()
  camera:apply()
  for row, tiles in ipairs(MAP) do
    for column = 1, #tiles do
      love.graphics.setColor(COLORS[tiles:sub(column, column)])
      love.graphics.rectangle("fill", (column - 1) * TILE, (row - 1) * TILE, TILE - 1, TILE - 1)
    end
  end
  love.graphics.setColor(1, 0.8, 0.2)
  love.graphics.circle("fill", player.x, player.y, RADIUS, 32)
end
