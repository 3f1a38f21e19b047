-- A world whose scripts are real files, with the host polling for saves every frame.
local files = require "spec.support.files"
local World = require "spec.support.world"

local Editor = {}
Editor.__index = Editor

-- A mode that rides `height` above its target, where `height` is a Lua expression.
function Editor.at_height(height, head)
  local body = "return jib.pose(frame.target.position + jib.vec3(0, %s, 0), jib.angles(0), 60)"
  return (head or "") .. World.script(body:format(height))
end

-- `sources` must have a "rig.lua". The options are those of World.new.
function Editor.new(sources, options)
  local folder = files.folder(sources)
  options = options or {}
  options.rig = folder .. "/rig.lua"
  local world = World.new(options)
  world:advance(0)
  return setmetatable({ folder = folder, world = world, rig = world.rig }, Editor)
end

function Editor:path(name)
  return self.folder .. "/" .. name
end

function Editor:write(name, text)
  files.write(self:path(name), text)
end

-- Plays at 60 Hz. Returns the views, and the number of reloads.
function Editor:play(seconds, input)
  local views, reloads = {}, 0
  for frame = 1, math.floor(seconds * 60 + 0.5) do
    reloads = reloads + (self.world.runtime:reload(1 / 60) and 1 or 0)
    views[frame] = self.world:step(1 / 60, input)
  end
  return views, reloads
end

-- Saves, and waits until any fade is over. Returns the last view.
function Editor:save(name, text)
  self:write(name, text)
  local views = self:play(0.75)
  return views[#views]
end

-- Saves, and polls until it has been taken up, without a frame in between.
function Editor:save_between_frames(name, text)
  self:write(name, text)
  self.world.runtime:reload(0.05)
  return self.world.runtime:reload(0.05)
end

function Editor:problems()
  return self.world.runtime:problems()
end

return Editor
