-- A runtime with one target, one director and one rig, driven frame by frame.
--
--   local world = World.new { modes = { "chase" }, path = World.moving(vec(0, 0, -10)) }
--   assert.close(8, world:run(5).offset.z)
local host = require "jib.host"
local maths = require "spec.support.maths"

local World = {}
World.__index = World

-- The source of a script whose `update` has this body, from line 2 on: a filter if the body uses a
-- `pose` that it does not declare, else a mode. `members` is more of its table: "layers = 'none'".
function World.script(body, members)
  local is_filter = body:find "%f[%w_.]pose%f[^%w_]" and not body:find "local pose"
  local source = "local jib = require 'jib' return { update = function(self, frame%s)\n%s\n"
  return (source .. "end, %s }"):format(is_filter and ", pose" or "", body, members or "")
end

-- The source of a mode that rides at an offset from the target, facing -Z with a FOV of 60.
function World.fixed(x, y, z, members)
  local body = "return jib.pose(frame.target.position + jib.vec3(%s, %s, %s), jib.angles(0), 60)"
  return World.script(body:format(x, y, z), members)
end

-- A path at constant velocity.
function World.moving(velocity, rotation)
  return function(time)
    return velocity * time, rotation, velocity
  end
end

-- Options, none required:
--   rig      a rig file's source, or a built-in rig's name; without it or `modes`, the default rig
--   modes    a list of built-in names, paths, and { name, source } pairs
--   filters  likewise, for every mode
--   files    sources by path, for the rig file and scripts to refer to
--   set      settings by name
--   solid    a shape from spec.support.geometry; it turns collision on
--   path     function(time) that returns the target's position, and its rotation and velocity if it
--            likes. Without one, the target starts at the origin and is the spec's to submit
--   config   for host.create. The log goes to world.log, as { level, message } records
function World.new(options)
  options = options or {}
  local self = setmetatable({ time = 0, path = options.path, log = {}, events = {} }, World)
  local config = {}
  for key, value in pairs(options.config or {}) do
    config[key] = value
  end
  function config.log(level, message)
    table.insert(self.log, { level = level, message = message })
  end
  self.runtime = host.create(config)
  self.target = self.runtime:target_create "player"
  self.director = self.runtime:director_create()
  if not self.path then
    self.target:submit { position = maths.ZERO }
  end
  for path, source in pairs(options.files or {}) do
    self.runtime:provide_file(path, source)
  end
  if options.solid then
    self.mesh = self.runtime:mesh_create { vertices = options.solid }
  end
  self.rig = self:add_rig("main", options)
  return self
end

function World:provide(script)
  if type(script) == "string" then
    return script
  end
  self.runtime:provide_file(script[1] .. ".lua", script[2])
  return script[1] .. ".lua"
end

-- Another rig, from the options rig, modes, filters, set, priority, target and director.
function World:add_rig(name, options)
  local director, target = options.director or self.director, options.target or self.target
  local rig
  if options.rig or not options.modes then
    local is_source = options.rig and options.rig:find "return"
    local file = is_source and self:provide { name, options.rig } or options.rig
    rig = director:rig_load(file, target)
  else
    rig = director:rig_create(name)
    rig:set_target(target)
  end
  for _, mode in ipairs(options.modes or {}) do
    rig:load_mode(self:provide(mode))
  end
  for _, filter in ipairs(options.filters or {}) do
    rig:load_filter(self:provide(filter))
  end
  if options.solid then
    rig:set("collision.enabled", true)
  end
  if options.priority then
    rig:set_priority(options.priority)
  end
  for setting, value in pairs(options.set or {}) do
    rig:set(setting, value)
  end
  return rig
end

-- A director's view with operators on its vectors, and also: `time`; `offset`, from the target to
-- the eye; `forward`; and `yaw`, `pitch` and `roll`.
function World:view(director)
  local view = (director or self.director):read()
  for _, field in ipairs { "position", "rotation", "target_position", "pivot" } do
    view[field] = maths.lift(view[field])
  end
  view.time = self.time
  view.offset = view.position - view.target_position
  view.forward = view.rotation * maths.FORWARD
  view.yaw, view.pitch, view.roll = view.rotation:angles()
  return view
end

-- One frame, of 1/60 s unless told. Input lasts for this frame only. Events collect in
-- world.events. A script's error is raised, unless world.tolerant is set.
function World:advance(dt, input, real_dt)
  dt = dt or 1 / 60
  self.time, self.started = self.time + dt, true
  if self.path then
    local position, rotation, velocity = self.path(self.time)
    self.target:submit { position = position, rotation = rotation, velocity = velocity }
  end
  self.director:submit(input or {})
  local succeeded, message = pcall(self.runtime.update, self.runtime, dt, real_dt)
  local events = self.runtime:poll_events()
  table.move(events, 1, #events, #self.events + 1, self.events)
  if not succeeded and not self.tolerant then
    error(message, 0)
  end
end

-- The same, and returns the view.
function World:step(dt, input, real_dt)
  self:advance(dt, input, real_dt)
  return self:view()
end

local function play(self, seconds, options, frame)
  options = options or {}
  if not self.started then
    frame(0)
  end
  local count = math.max(1, math.floor(seconds * (options.hz or 60) + 0.5))
  for _ = 1, count do
    local input = options.input
    if type(input) == "function" then
      input = input(self.time, seconds / count)
    end
    frame(seconds / count, input)
  end
end

-- Runs for exactly `seconds`, after a first frame of no length if none has run, and returns the
-- last view. Options: `hz`, and `input`, a table or a function(start of the frame, dt).
function World:run(seconds, options)
  play(self, seconds, options, function(dt, input)
    self:advance(dt, input)
  end)
  return self:view()
end

-- The same, but returns every view.
function World:film(seconds, options)
  local views = {}
  play(self, seconds, options, function(dt, input)
    table.insert(views, self:step(dt, input))
  end)
  return views
end

-- The messages logged at a level: "info", "warning" or "error".
function World:logged(level)
  local messages = {}
  for _, entry in ipairs(self.log) do
    if entry.level == level then
      table.insert(messages, entry.message)
    end
  end
  return messages
end

-- Runs `body` in a mode's first frame and gives what it returns, which must be fit for a payload.
-- Takes the options of World.new.
function World.evaluate(body, options)
  local wrapped =
    "jib.values.result = { (function() %s\nend)() } return jib.ortho(jib.vec3(0, 0), 1)"
  local world = World.new(options)
  world.rig:load_mode(world:provide { "probe", World.script(wrapped:format(body)) })
  world.rig:set_mode "probe"
  world:advance(0)
  return table.unpack(world.runtime:get_value "result")
end

return World
