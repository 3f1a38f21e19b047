-- Every shipped mode and filter, and the flight that the promises put them through.
local World = require "spec.support.world"
local host = require "jib.host"
local maths = require "spec.support.maths"
local shipped = require "spec.support.shipped"
local tablex = require "pl.tablex"

local vec = maths.vec
local subjects = {}

-- Settings that turn on every layer but collision.
subjects.LAYERS = {
  ["shake.enabled"] = true,
  ["shake.idle_amplitude"] = 0.05,
  ["feel.bank_roll"] = 0.5,
  ["feel.horizon_lock"] = 0.5,
  ["feel.sway"] = 0.03,
  ["feel.head_sway"] = 0.005,
  ["feel.fov_kick"] = 0.5,
  ["blend.duration"] = 0.5,
}

-- From rest: a banked, climbing weave at up to 15 m/s and 1 g.
function subjects.weave(t)
  local position = vec(4 * (1 - math.cos(1.5 * t)), 1 - math.cos(t), 7 * (math.sin(t) - t))
  local velocity = vec(6 * math.sin(1.5 * t), math.sin(t), 7 * (math.cos(t) - 1))
  local rotation = maths.angles(35 * math.sin(1.5 * t), 10 * math.sin(t), 25 * math.sin(2 * t))
  return position, rotation, velocity
end

-- A player who looks about and zooms from 0.5 s to 1.5 s, and then lets go.
function subjects.player(start, dt)
  local middle = start + dt / 2
  if middle > 0.5 and middle < 1.5 then
    return { free_look = true, look_x = 70 * dt, look_y = -15 * dt, zoom = 2 * dt }
  end
end

-- A built-in script as a file of the user's, which can be saved again.
local function copy_of(folder, name)
  return { name, host.builtins[("%s/%s.lua"):format(folder, name)] }
end

-- Declares a spec for each mode, and for each filter on top of chase. `check` gets a function that
-- is like World.new but puts that script first in the rig, and the script's name. The world has the
-- script's { name, source } for its `subject`.
function subjects.each(it, promise, check)
  local function declare(mode, filter)
    local subject = filter or mode
    it(("%s: %s"):format(subject[1], promise), function()
      check(function(options)
        local own = tablex.copy(options)
        own.modes = { mode, table.unpack(options.modes or {}) }
        own.filters = { filter }
        local world = World.new(own)
        world.subject = subject
        return world
      end, subject[1])
    end)
  end
  for _, mode in ipairs(shipped.modes) do
    declare(copy_of("modes", mode))
  end
  for _, filter in ipairs(shipped.filters) do
    declare("chase", copy_of("filters", filter))
  end
end

-- Likewise, but `check` runs once a round, and gets a seed before the name. JIB_ROUNDS asks for
-- more rounds than one. Each script has seeds of its own, so that together they cover more.
function subjects.each_seeded(it, promise, check)
  subjects.each(it, promise, function(new_world, name)
    local base = 0
    for _, byte in ipairs { name:byte(1, -1) } do
      base = (base * 31 + byte) % 9973
    end
    for round = 1, tonumber(os.getenv "JIB_ROUNDS" or 1) do
      local passed, failure = pcall(check, new_world, round * 10000 + base, name)
      if not passed then
        error(("round %d: %s"):format(round, failure), 0)
      end
    end
  end)
end

-- The weave, moved by `shift`.
function subjects.weave_at(shift)
  return function(t)
    local position, rotation, velocity = subjects.weave(t)
    return position + shift, rotation, velocity
  end
end

-- Whether a script's view depends only on where things are relative to its target. One that
-- watches a fixed place in the world does not.
function subjects.rides_along(new_world)
  local here = new_world({ path = subjects.weave }):run(0.5)
  local there = new_world({ path = subjects.weave_at(vec(64, 16, 32)) }):run(0.5)
  return maths.gap(here.offset, there.offset) < 0.01
    and maths.gap(here.rotation, there.rotation) < 0.01
end

return subjects
