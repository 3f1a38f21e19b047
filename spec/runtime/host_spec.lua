-- The jib.host module itself: conversions, lifetimes and callbacks.
local World = require "spec.support.world"
local files = require "spec.support.files"
local geometry = require "spec.support.geometry"
local host = require "jib.host"

local DOWN_Z = { origin = { 0, 0, 0 }, direction = { 0, 0, 1 }, length = 9, radius = 0.5 }

describe("jib.host", function()
  it("runs the example in its manual", function()
    local overhead =
      World.fixed(0, "self.params.height", 0, "params = { height = { default = 1 } }")
    local path = files.folder { ["overhead.lua"] = overhead } .. "/overhead.lua"
    local example = files.read("docs/host.md"):match("```lua\n(.-)```"):gsub("overhead%.lua", path)
    local function run(_, body)
      body()
    end
    assert(
      load(
        example,
        "example",
        "t",
        { require = require, assert = assert, describe = run, it = run }
      )
    )()
  end)

  it("carries every kind of value there and back", function()
    local world = World.new()
    local value = {
      flag = false,
      text = "é\n",
      list = { 1.5, { "nested" }, {} },
      point = { x = 1, y = 2, z = 3 },
      turn = { x = 0, y = 1, z = 0, w = 0 },
      not_a_point = { x = 1, y = 2, z = 3, label = "a" },
      who = world.target,
    }
    world.runtime:set_value("all", value)
    assert.same(value, world.runtime:get_value "all")
    assert.is_nil(world.runtime:get_value "none")
  end)

  it("names what is wrong with an argument", function()
    local world, loop = World.new(), {}
    local runtime, target = world.runtime, world.target
    loop[1] = loop
    assert.fails("unknown field 'postion'", target.submit, target, { postion = { 0, 0, 0 } })
    assert.fails("position must be a table of 3", target.submit, target, { position = { 1, 2 } })
    assert.fails("tick must be a number", target.submit, target, { tick = "soon" })
    assert.fails("one of steady, recoil", runtime.add_impulse, runtime, { envelope = "boom" })
    assert.fails("a function cannot", runtime.set_value, runtime, "v", print)
    assert.fails("only strings for keys", runtime.set_value, runtime, "v", { 1, a = 2 })
    assert.fails("nested", runtime.set_value, runtime, "v", loop)
    assert.fails("three corners", runtime.mesh_create, runtime, { vertices = { { 0, 0, 0 } } })
    assert.fails("jib.host.Target", world.rig.set_target, world.rig, world.director)
    assert.fails("same runtime", world.rig.set_target, world.rig, World.new().target)
  end)

  it("takes conventions by preset or by axes", function()
    local function eye(conventions)
      return World.new({ config = { conventions = conventions } }):step().position
    end
    assert.close({ -600, 0, 200 }, eye "unreal")
    assert.close({ 0, 20, -60 }, eye { preset = "unity", units_per_metre = 10 })
    assert.close({ 0, 6, 2 }, eye { right = "-x", up = "+z", forward = "-y" })
    assert.fails("conventions", host.create, { conventions = { up = "+x" }, log = function() end })
  end)

  it("makes meshes from indices that count from 1", function()
    local runtime = host.create()
    local vertices = { { 9, 9, 9 }, { -5, -5, 3 }, { 5, -5, 3 }, { 0, 5, 3 } }
    local mesh = runtime:mesh_create { vertices = vertices, indices = { 2, 3, 4 } }
    local hit = runtime:cast(DOWN_Z)
    assert.close(2.5, hit.distance)
    assert.equal(mesh:id(), hit.object)
    mesh:destroy()
    assert.is_nil(runtime:cast(DOWN_Z))
  end)

  it("lists drawings, and records a take", function()
    local world = World.new {
      modes = { { "shot", World.fixed(0, 0, 1, "activate = function() jib.watch('lag', 4) end") } },
    }
    world.runtime:set_drawing(true)
    world.director:take_start()
    world.target:submit { position = { 7, 0, 0 } }
    world:step()
    local drawing = world.runtime:drawings()[1]
    assert.same({ "watch", "lag", 4 }, { drawing.kind, drawing.label, drawing.number })
    assert.equal(7, files.rows(world.runtime:take_write())[1].x)
  end)

  it("keeps a runtime for as long as any of its objects", function()
    local target = host.create():target_create "survivor"
    collectgarbage()
    assert.equal("survivor", target:name())
  end)

  it("refuses the objects of a runtime that was closed", function()
    local target
    do
      local runtime <close> = host.create()
      target = runtime:target_create "gone"
    end
    assert.fails("destroyed", target.name, target)
  end)
end)

describe("a callback of jib.host", function()
  it("raises its error after the library has finished", function()
    local world, thrown = World.new { solid = geometry.wall(2) }, {}
    world.runtime:set_caster(function()
      error(thrown)
    end)
    assert.equal(thrown, select(2, pcall(world.runtime.update, world.runtime, 0.1)))
    assert.between(1, 2, world:view().position.z)
    world.runtime:set_caster(nil)
    world:step()
    assert.equal(2, world.runtime:read_stats().frames)
  end)

  it("reads files, and may fail to", function()
    local function read_file(path)
      assert(path ~= "locked.lua", "no entry")
      return path == "shot.lua" and World.fixed(0, 9, 0) or nil
    end
    local world = World.new { modes = { "shot.lua" }, config = { read_file = read_file } }
    assert.fails("no entry", world.rig.load_mode, world.rig, "locked.lua")
    assert.fails("absent.lua", world.rig.load_mode, world.rig, "absent.lua")
    assert.equal(9, world:step().position.y)
  end)

  it("answers a script's call, or raises in that script", function()
    local body = "jib.values.result = { pcall(jib.call, 'halve', jib.values.given) }"
    local world = World.new {
      modes = { { "shot", World.script(body .. " return jib.ortho(jib.vec3(0, 0), 1)") } },
    }
    world.runtime:set_function("halve", function(number)
      assert(number % 2 == 0, "odd")
      return { half = number / 2 }
    end)
    collectgarbage()
    world.runtime:set_value("given", 8)
    world:step()
    assert.same({ true, { half = 4 } }, world.runtime:get_value "result")
    world.runtime:set_value("given", 7)
    world:step()
    assert.contains("odd", world.runtime:get_value("result")[2])
  end)

  it("works from a coroutine, and may use one", function()
    local world, names = World.new { solid = geometry.wall(2) }, {}
    world.runtime:set_caster(function()
      table.insert(names, coroutine.wrap(world.target.name)(world.target))
    end)
    coroutine.wrap(world.run)(world, 0.05)
    assert.equal("player", names[4])
  end)

  it("cannot destroy the runtime that is calling it", function()
    local world = World.new { solid = geometry.wall(2) }
    world.runtime:set_caster(function()
      world.runtime:destroy()
    end)
    assert.fails("callback", world.step, world)
    world.runtime:set_caster(nil)
    assert.equal("chase", world:step().mode)
  end)
end)
