-- A mode that script_fuzz.c steers with its input. Each step picks a function, method, field or
-- operator, and applies it to earlier results.
local bytes = require "bytes"
local jib = require "jib"

-- stylua: ignore
local members = {
  vec3 = { "x", "length", "distance", "normalized", "limited", "dot", "cross", "lerp", "angles" },
  quat = { "w", "forward", "right", "up", "heading", "inverse", "slerp", "angles" },
  pose = { "position", "rotation", "fov", "ortho_size", "look_at", "pivot", "with", "project" },
  damper = { "value", "goal", "step", "retarget", "reset", "shift" },
  spring = { "value", "velocity", "step", "retarget", "reset", "shift" },
  target = { "rotation", "speed", "size", "pivot", "telemetry", "point", "ahead", "anchor" },
  frame = { "dt", "input", "comfort", "rigs", "targets", "previous" },
  rig = { "mode", "live", "room", "aim", "set_mode", "next_mode", "back", "set_priority",
    "set_active", "set_target", "set_aim", "get", "set", "confine" },
}

-- stylua: ignore
local words = {
  "position", "rotation", "fov", "ortho_size", "near", "far", "look_at", "pivot", "blend", "curve",
  "args", "strength", "envelope", "duration", "direction", "radius", "speed", "move", "roll",
  "chase", "fuzzed", "main", "player", "echo", "linear", "trauma", "lens.fov", "lens.near",
  "bounds.rooms", "blend.duration", "collision.enabled", "chase.offset", "%s%q%5.2f", "",
}

-- stylua: ignore
local functions = {
  pairs, next, tostring, print, setmetatable, getmetatable, math.random, math.randomseed,
  function(a, b) return a + b end,
  function(a, b) return a - b end,
  function(a, b) return a * b end,
  function(a, b) return a / b end,
  function(a, b) return -a == b end,
  function(a, b, c) a[b] = c end,
  function(...) return { ... } end,
}
for _, library in ipairs { jib, table, string, coroutine } do
  for _, member in pairs(library) do
    functions[#functions + 1] = member
  end
end

local ZERO = jib.vec3(0, 0)
local numbers = { 0, 1, -1, 0.5, 2, 90, 179, 1e-300, 1e-20, 1e15, -1e15, 1e300, 0 / 0, 1 << 63 }
local vectors =
  { ZERO, jib.vec3(0, 1), jib.vec3(1e15, 2, 3), jib.vec3(1e-30, 0), jib.vec3(1, 2, 9) }
local rotations = { jib.angles(0), jib.angles(180, 90), jib.quat(0, 0, 0, -1) }
local others = { true, false, {}, { 0, 1 }, jib.values }
local objects = { jib.damper(0), jib.damper(ZERO), jib.spring(ZERO), jib.spring(rotations[1]) }
local kinds = { numbers, numbers, numbers, vectors, vectors, rotations, words, others, objects }
local pose = jib.look_at(jib.vec3(0, 2, 6), ZERO)

local at = 0

local function pick(list)
  at = at + 1
  return list[(bytes[at] or 0) % #list + 1]
end

local function arguments(count)
  count = count or pick { 0, 1, 1, 2, 2, 3, 3, 4, 5 }
  if count > 0 then
    return pick(pick(kinds)), arguments(count - 1)
  end
end

local steps = {
  function()
    return pick(functions)(arguments())
  end,
  function()
    local object = pick(pick { objects, objects, objects, vectors, rotations, others })
    local member = object[pick(members[getmetatable(object)] or words)]
    return type(member) == "function" and member(object, arguments()) or member
  end,
  function()
    return { [pick(words)] = arguments(1), [pick(words)] = arguments(1) }
  end,
}

local function keep(result)
  local class = getmetatable(result) or type(result)
  local home = ({ number = numbers, vec3 = vectors, quat = rotations })[class]
  table.insert(home or members[class] and objects or others, result)
  pose = class == "pose" and result or pose
end

return {
  update = function(_, frame)
    for _, object in ipairs { frame, frame.rig, frame.target, pose } do
      keep(object)
    end
    for _ = 1, at < #bytes and 60 or 0 do
      local worked, result = pcall(pick(steps))
      if worked and result ~= nil then
        keep(result)
      end
    end
    return pose
  end,
}
