-- Every shipped mode and filter is neutral by default, allocates nothing, and repeats exactly.
local Game = require "spec.support.game"
local World = require "spec.support.world"
local files = require "spec.support.files"
local geometry = require "spec.support.geometry"
local subjects = require "spec.support.subjects"

local ROOM = geometry.box({ -15, -15, -15 }, { 15, 15, 15 })

describe("neutral by default", function()
  local SPY = World.script [[
    jib.values.pose = { position = pose.position, rotation = pose.rotation, fov = pose.fov,
      ortho_size = pose.ortho_size or 0 }
    return pose]]

  subjects.each_seeded(it, "the output is the script's pose", function(new_world, seed, name)
    local game = Game.new(new_world, seed, {
      set = {},
      cuts_only = true,
      without = { jolt = true, reload = true, ["change of rig"] = true },
      tunable = function(setting)
        return setting:match "^[^.]*" == name
      end,
    })
    local world = game.world
    world.runtime:mesh_create { vertices = ROOM }
    world.rig:load_filter(world:provide { "spy", SPY })
    world.target:set_telemetry("rpm", 1)
    for frame = 1, 80 do
      local view = game:step()
      assert.same_view(world.runtime:get_value "pose", view, 1e-9, 1e-3, "frame " .. frame)
    end
  end)
end)

describe("no allocation", function()
  subjects.each_seeded(
    files.it_with_pool,
    "a warm frame never calls the allocator",
    function(new_world, seed)
      local game = Game.new(new_world, seed, { solid = ROOM, without = { reload = true } })
      local world = game.world
      for _, mode in ipairs(game.modes) do
        world.rig:set_mode(mode)
        world:run(1)
      end
      for frame = 1, 400 do
        local dt, input = game:prepare()
        local before = world.runtime:read_stats().allocator_calls
        world:advance(dt, input)
        if world.runtime:read_stats().allocator_calls > before then
          error("it allocates in frame " .. frame)
        end
      end
    end
  )
end)

describe("repeatable", function()
  local function bytes(view)
    local p, q = view.position, view.rotation
    local lens = string.pack("dddd", view.fov, view.ortho_size, view.near_plane, view.far_plane)
    return string.pack("ddddddd", p.x, p.y, p.z, q.x, q.y, q.z, q.w) .. lens
  end

  subjects.each_seeded(it, "two runs give the same bytes", function(new_world, seed)
    local first = Game.new(new_world, seed, { solid = ROOM })
    local second = Game.new(new_world, seed, { solid = ROOM })
    for frame = 1, 100 do
      if bytes(first:step()) ~= bytes(second:step()) then
        error("they part in frame " .. frame)
      end
    end
  end)
end)
