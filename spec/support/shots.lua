-- Sets the scene for a spec of one mode.
local World = require "spec.support.world"

local shots = {}

-- A world with only this mode. A setting without a dot is the mode's own. `options` is for
-- World.new.
function shots.world(mode, set, options)
  options = options or {}
  options.modes = options.modes or { mode }
  local world = World.new(options)
  for name, value in pairs(set or {}) do
    world.rig:set(name:find "%." and name or mode .. "." .. name, value)
  end
  return world
end

-- Another target, which stands at `position`.
function shots.extra(world, name, position)
  local target = world.runtime:target_create(name)
  target:submit { position = position }
  return target
end

-- The payloads of the events of one name.
function shots.heard(world, name)
  local payloads = {}
  for _, event in ipairs(world.events) do
    if event.name == name then
      table.insert(payloads, event.payload or true)
    end
  end
  return payloads
end

return shots
