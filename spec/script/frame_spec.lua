-- What a script reads from its frame, and the order in which its hooks run.
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"

local vec = maths.vec

-- A mode that publishes `expression` each frame, and a function that reads it.
local function watching(expression, members)
  local body = "jib.values.seen = %s return jib.pose(frame.target.position, jib.angles(0))"
  local world =
    World.new { modes = { { "watch", World.script(body:format(expression), members) } } }
  return world, function()
    return world.runtime:get_value "seen"
  end
end

describe("a frame", function()
  it("shows the target's motion, size, anchors and telemetry", function()
    local world, seen = watching [[{
      point = frame.target:point(jib.vec3(0, 0, -2)), ahead = frame.target:ahead(2),
      limited = frame.target:ahead(2, 1), speed = frame.target.speed, size = frame.target.size,
      heading = frame.target.heading, seat = { frame.target:anchor "seat" },
      rpm = frame.target.telemetry.rpm, fuel = frame.target.telemetry.fuel,
      no_anchor = frame.target:anchor "wing" == nil, name = frame.target.name }]]
    world.target:submit {
      position = { 1, 2, 3 },
      rotation = maths.angles(90),
      velocity = { 0, 3, 4 },
    }
    world.target:set_size { 2, 1, 4 }
    world.target:set_anchor("seat", { 1, 0, 0 }, maths.angles(0, 20))
    world.target:set_telemetry("rpm", 0.5)
    world:step()
    assert.close(vec(3, 2, 3), seen().point)
    assert.close(vec(1, 8, 11), seen().ahead)
    assert.close(vec(1, 2.6, 3.8), seen().limited)
    assert.close(5, seen().speed)
    assert.close(90, seen().heading)
    assert.close(vec(2, 1, 4), seen().size)
    assert.close(vec(1, 2, 4), seen().seat[1])
    assert.close(maths.angles(90, 20), seen().seat[2])
    assert.same({ 0.5, true, "player" }, { seen().rpm, seen().no_anchor, seen().name })
    assert.is_nil(seen().fuel)
  end)

  it("finds other targets by name", function()
    local world, seen = watching "frame.targets.boss and frame.targets.boss.position or 'nobody'"
    world:step()
    assert.equal("nobody", seen())
    world.runtime:target_create("boss"):submit { position = { 7, 8, 9 } }
    world:step()
    assert.close(vec(7, 8, 9), seen())
  end)

  it("adds up movements, spends them once, and holds buttons", function()
    local world, seen = watching "{ frame.input.look_x, frame.input.zoom, frame.input.free_look }"
    world:step(0)
    world.director:submit { look_x = 2, zoom = 1 }
    world.director:submit { look_x = 3, zoom = 1, free_look = true }
    world.runtime:update(0.1)
    assert.same({ 5, 2, true }, seen())
    world.runtime:update(0.1)
    assert.same({ 0, 0, true }, seen())
  end)

  it("runs on the game's clock, or on the real one if the mode asks", function()
    for members, dt in pairs { [""] = 0.25, ["clock = 'real'"] = 0.5 } do
      local world, seen = watching("{ frame.time, frame.dt, frame.real_dt }", members)
      world:step(0)
      world:step(0.25, nil, 0.5)
      world:step(0.25, nil, 0.5)
      assert.same({ 2 * dt, dt, 0.5 }, seen())
    end
  end)

  it("keeps the target and the params read-only", function()
    assert.fails("probe.lua:2:", World.evaluate, "frame.target.position = jib.vec3(0, 0)")
    local world = World.new {
      modes = { { "shot", World.script("self.params.x = 2", "params = { x = { default = 1 } }") } },
    }
    assert.fails("shot.lua:2:", world.step, world)
  end)

  it("casts through the world", function()
    local cast = "return jib.cast(jib.vec3(0, 0, 0), jib.vec3(0, 0, %s), 0.5)"
    local distance, normal, overlap = World.evaluate(cast:format(9), { solid = geometry.wall(4) })
    assert.close(3.5, distance)
    assert.close(vec(0, 0, -1), normal)
    assert.is_false(overlap)
    assert.is_nil((World.evaluate(cast:format(3), { solid = geometry.wall(4) })))
  end)
end)

describe("a mode", function()
  local function traced(name)
    local source = [[
      local jib = require "jib"
      local function hook(name) return function() print("NAME." .. name) end end
      return { activate = hook "activate", deactivate = hook "deactivate", update = function()
        print "NAME.update"
        return jib.pose(jib.vec3(0, 0), jib.angles(0))
      end }]]
    return { name, (source:gsub("NAME", name)) }
  end

  local function calls(world, dt)
    world.log = {}
    world:step(dt)
    local names = {}
    for _, message in ipairs(world:logged "info") do
      table.insert(names, message:match "%a%.%a+$")
    end
    table.sort(names)
    return table.concat(names, " ")
  end

  it("runs once a frame from its first use until it has blended out", function()
    local world = World.new { modes = { traced "a", traced "b" }, set = { ["blend.duration"] = 1 } }
    assert.equal("a.activate a.update", calls(world, 0))
    assert.equal("a.update", calls(world, 0.4))
    world.rig:set_mode "b"
    assert.equal("a.update b.activate b.update", calls(world, 0.4))
    assert.equal("a.update b.update", calls(world, 0.4))
    assert.contains("a.deactivate", calls(world, 0.4) .. calls(world, 0.4))
    assert.equal("b.update", calls(world, 0.4))
  end)
end)
