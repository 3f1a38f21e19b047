-- A game played at random round one shipped script. The seed decides everything in it, so two games
-- with one seed are twins.
local World = require "spec.support.world"
local maths = require "spec.support.maths"
local subjects = require "spec.support.subjects"
local utils = require "pl.utils"

local pick, scatter = maths.pick, maths.scatter

local Game = {}
Game.__index = Game

local function boom(x, y, z)
  return World.fixed(x, y, z, "warp = function() end")
end

local function number_for(setting, random)
  local low, high = math.max(setting.min, -1e4), math.min(setting.max, 1e4)
  local usual = math.max(low, math.min(high, setting.value * 4 ^ random(-1, 1)))
  return pick(random, { low, high, random(low, high), usual, usual, usual })
end

-- For each type of setting, a function(setting, random) that gives a value in its range.
local VALUES = {
  number = number_for,
  integer = function(setting, random)
    return math.floor(number_for(setting, random))
  end,
  boolean = function(setting)
    return not setting.value
  end,
  choice = function(setting, random)
    return pick(random, utils.split(setting.choices, "|"))
  end,
  curve = function(_, random)
    return pick(random, { "linear", "ease_in", "ease_out", { 0, -0.3, 1.4, 1 } })
  end,
  vec3 = function(setting, random)
    local point = scatter(random, pick(random, { 0, 1, 8 }))
    if setting.min < setting.max then
      for axis, value in pairs(point) do
        point[axis] = math.max(setting.min, math.min(setting.max, value))
      end
    end
    return point
  end,
}

-- What may happen between two frames, each with its chance.
local HAPPENINGS = {}

local function happening(name, chance, act)
  table.insert(HAPPENINGS, { name = name, chance = chance, act = act })
end

happening("switch", 0.06, function(game, random)
  local own = game.modes[1]
  local how = { blend = game.options.cuts_only and 0 or pick(random, { 0, 0.1, 0.5, 1 }) }
  game.world.rig:set_mode(pick(random, { own, own, own, "boom", "seat" }), how)
end)

happening("change of rig", 0.01, function(game, random)
  game.rival:set_active(true)
  game.rival_frames = math.floor(random(1, 20))
end)

happening("setting", 0.25, function(game, random)
  game:retune(pick(random, game.settings))
end)

happening("reload", 0.02, function(game, random)
  local runtime, subject = game.world.runtime, game.world.subject
  runtime:provide_file(subject[1] .. ".lua", ("%s-- %s"):format(subject[2], random(0, 1)))
  runtime:provide_file("boom.lua", boom(random(-4, 4), random(-4, 4), random(-4, 4)))
  runtime:reload(1)
  assert(runtime:reload(1), "the saves were not taken up")
end)

happening("resize", 0.03, function(game, random)
  game.world.director:set_aspect(pick(random, { 0.3, 1, 16 / 9, 32 / 9, 8 }))
  game.world.target:set_size(scatter(random, 3))
end)

happening("jolt", 0.03, function(game, random)
  game.world.target:crash(random(0, 30))
  game.world.director:add_impulse {
    envelope = pick(random, { "steady", "recoil", "bump", "explosion", "rumble", "trauma" }),
    strength = random(0, 1),
    duration = random(0.05, 1),
    direction = scatter(random, 1),
  }
end)

happening("jump", 0.02, function(game, random)
  local delta = game.options.place(random) - game.position
  game.position = game.position + delta
  if random(0, 1) < 0.5 then
    game.world.target:teleport()
  else
    game.world.target:warp(delta)
  end
end)

-- `new_world` is from subjects.each. Options, none required:
--   set, solid  as for World.new; `set` is otherwise subjects.LAYERS
--   place       function(random) that gives somewhere for a target to go
--   tunable     function(name) that tells whether a setting may be changed
--   without     a set of the names of happenings to leave out
--   cuts_only   no switch blends
function Game.new(new_world, seed, options)
  options.place = options.place or function(random)
    return scatter(random, 20)
  end
  local set, random = options.set or subjects.LAYERS, maths.random(seed)
  local seat = World.fixed(0, 0.5, -0.5, "layers = 'interior'")
  local modes = { { "boom", boom(2, 1, 5) }, { "seat", seat } }
  local world = new_world { modes = modes, set = set, solid = options.solid }
  local self = setmetatable({ world = world, random = random, options = options }, Game)
  self.modes, self.frames = world.rig:read().modes, 0
  self.position, self.rotation, self.input = options.place(random), maths.IDENTITY, {}

  self.enemy = world.runtime:target_create "enemy"
  self.enemy:submit { position = options.place(random) }
  local rival = { modes = { "boom.lua" }, target = self.enemy, set = set, solid = options.solid }
  self.rival, self.rival_frames = world:add_rig("rival", rival), 0

  self.settings = {}
  for _, setting in ipairs(world.rig:settings()) do
    setting.path = setting.section .. "." .. setting.name
    if VALUES[setting.type] and (not options.tunable or options.tunable(setting.path)) then
      table.insert(self.settings, setting)
    end
  end
  return self
end

function Game:retune(setting)
  if setting then
    self.world.rig:set(setting.path, VALUES[setting.type](setting, self.random))
  end
end

-- The target glides to a place and waits there, and the player's hands change now and then.
local function move(self)
  local random = self.random
  if not self.goal or random(0, 1) < 0.08 then
    self.goal, self.pace = self.options.place(random), pick(random, { 0.05, 0.3, 0.6, 1 })
    self.spin = maths.axis_angle(scatter(random, 1), pick(random, { 0, 2, 20 }))
    self.enemy:submit { position = self.options.place(random), rotation = maths.tumble(random) }
    local hands = scatter(random, pick(random, { 0, 3, 30 }))
    self.input = {
      look_x = hands.x,
      look_y = hands.y,
      zoom = hands.z / 10,
      move_right = hands.y,
      move_forward = hands.z,
      free_look = random(0, 1) < 0.7,
      look_back = random(0, 1) < 0.1,
    }
  end
  self.position = self.position + (self.goal - self.position) * self.pace
  self.rotation = self.spin * self.rotation
  self.world.target:submit { position = self.position, rotation = self.rotation }
end

-- All that the game does before a frame. Returns the frame's dt and input.
function Game:prepare()
  local random, without = self.random, self.options.without or {}
  self.frames, self.rival_frames = self.frames + 1, self.rival_frames - 1
  if self.rival_frames < 0 then
    self.rival:set_active(false)
  end
  for _, event in ipairs(HAPPENINGS) do
    if random(0, 1) < event.chance and not without[event.name] then
      event.act(self, random)
    end
  end
  move(self)
  local usual = random(1 / 240, 1 / 20)
  return random(0, 1) < 0.9 and usual or pick(random, { 0, 1e-5, 0.5 }), self.input
end

-- Plays a frame and returns its view.
function Game:step()
  return self.world:step(self:prepare())
end

return Game
