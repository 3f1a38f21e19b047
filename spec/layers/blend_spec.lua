-- Blends between modes.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

local function shot(name, x, yaw, fov, members)
  local body = "return jib.pose(frame.target.position + jib.vec3(%s, 0, 0), jib.angles(%s), %s)"
  return { name, World.script(body:format(x, yaw, fov), members) }
end

local SHOTS = { shot("a", 0, 0, 40), shot("b", 10, 80, 80), shot("c", -10, -60, 60) }

-- In mode a, with a switch to b requested.
local function switching(set, options)
  options = options or {}
  options.modes = options.modes or SHOTS
  options.set = { ["blend.duration"] = 1, ["blend.curve"] = "linear" }
  for name, value in pairs(set or {}) do
    options.set[name] = value
  end
  local world = World.new(options)
  world:step(0)
  world.rig:set_mode "b"
  return world
end

describe("a blend", function()
  it("mixes position, rotation and lens, and ends exactly", function()
    local world = switching()
    local view = world:run(0.25)
    assert.close(vec(2.5, 0, 0), view.position)
    assert.close(maths.angles(20), view.rotation)
    assert.close(50, view.fov)
    assert.close(0.25, view.blend_progress)
    assert.equal("b", view.mode)
    view = world:run(0.75)
    assert.same({ 10, 80, 1 }, { view.position.x, view.fov, view.blend_progress })
  end)

  it("is a cut at zero", function()
    assert.equal(10, switching({ ["blend.duration"] = 0 }):step().position.x)
  end)

  it("follows a named or a custom curve", function()
    local function at(curve, seconds)
      return switching({ ["blend.curve"] = curve }):run(seconds).position.x
    end
    assert.between(0.1, 2, at("ease_in", 0.25))
    assert.between(3, 6, at("ease_out", 0.25))
    assert.close(5, at("ease_in_out", 0.5))
    assert.close(10, at("ease_in_out", 0.2) + at("ease_in_out", 0.8))
    assert.close(9, at({ 0, 0.9, 1 }, 0.5))
    assert.between(9, 10, at({ 0, 0.9, 1 }, 0.75))
  end)

  it("takes its duration and curve from the switch, if that has them", function()
    local world = switching { ["blend.curve"] = "ease_in" }
    world.rig:set_mode("b", { blend = 4, curve = "linear" })
    assert.close(2.5, world:run(1).position.x)
  end)

  it("keeps the outgoing mode live, or else captured where it was", function()
    local function halfway(outgoing)
      local path = World.moving(vec(0, 0, -40))
      return switching({ ["blend.outgoing"] = outgoing }, { path = path }):run(0.5).position
    end
    assert.close(vec(5, 0, -20), halfway "live")
    assert.close(vec(5, 0, -10), halfway "captured")
  end)

  it("mixes the layers' weights", function()
    local modes = { shot("a", 0, 0, 60), shot("b", 0, 0, 60, "layers = 'none'") }
    local path = World.moving(maths.ZERO, maths.angles(0, 0, 16))
    local world = World.new { modes = modes, path = path, set = { ["feel.bank_roll"] = 1 } }
    world:run(4)
    world.rig:set_mode("b", { blend = 1, curve = "linear" })
    assert.close(12, world:run(0.25).roll, 0.01)
  end)

  it("keeps the way round that it began with", function()
    local modes = { shot("a", 0, 0, 60), shot("b", 0, "160 + 80 * frame.time", 60) }
    local views = switching({}, { modes = modes }):film(1)
    assert.close(maths.angles(100), views[30].rotation, 0.01)
    assert.between(0, 6, maths.greatest_step(views, "rotation"))
  end)

  it("mixes orthographic sizes", function()
    local function flat(name, size)
      return { name, World.script(("return jib.ortho(jib.vec3(0, 0), %s)"):format(size)) }
    end
    local views = switching({}, { modes = { flat("a", 4), flat("b", 8) } }):film(1)
    assert.between(math.sqrt(32) - 1e-6, 6 + 1e-6, views[30].ortho_size)
    assert.between(0, 0.1, maths.greatest_step(views, "ortho_size"))
  end)

  it("has no step however often it is interrupted", function()
    local world = switching({}, { path = World.moving(vec(0, 0, -30)) })
    local random, views = maths.random(1), {}
    for frame = 1, 600 do
      if random(0, 1) < 0.3 then
        world.rig:set_mode(SHOTS[math.floor(random(1, 4))][1], { blend = 1 })
      end
      views[frame] = world:step()
    end
    -- A whole blend covers at most 20 m and 140 degrees in 60 frames, and several overlap.
    assert.between(0.05, 1, maths.greatest_step(views, "offset"))
    assert.between(0.5, 7, maths.greatest_step(views, "rotation"))
    world.rig:set_mode "c"
    assert.close(vec(-10, 0, 0), world:run(1.1).offset)
  end)

  it("runs at most two modes a frame", function()
    local modes = {}
    for index = 1, 6 do
      modes[index] = shot("m" .. index, index, "jib.call 'count'", 60)
    end
    local world, updates = World.new { modes = modes, set = { ["blend.duration"] = 5 } }, 0
    world.runtime:set_function("count", function()
      updates = updates + 1
      return 0
    end)
    world:step(0)
    for _ = 1, 30 do
      world.rig:next_mode()
      updates = 0
      world:step()
      assert.equal(2, updates)
    end
  end)

  it("raises one end for every start, interrupted or not", function()
    local world = switching()
    world:run(0.5)
    world.rig:set_mode "c"
    world:run(2)
    local seen = {}
    for _, event in ipairs(world.events) do
      if event.name:find "^blend" then
        table.insert(seen, ("%s %s>%s"):format(event.name, event.payload.from, event.payload.to))
      end
    end
    local expected = "blend_started a>b, blend_ended a>b, blend_started b>c, blend_ended b>c"
    assert.equal(expected, table.concat(seen, ", "))
  end)
end)
