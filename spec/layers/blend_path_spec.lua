-- Blends that go round the subject, and changes of rig that cut instead.
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"
local screen = require "spec.support.screen"

local vec = maths.vec
local MM = 1e-3

local function orbit(yaw, pitch, distance)
  local body = "return jib.orbit(frame.target.position, %s, %s, %s, 60)"
  return World.script(body:format(yaw, pitch, distance))
end

-- A world that has just been asked for a linear blend of one second from `a` to `b`.
local function blending(path, a, b, options)
  options = options or {}
  options.modes = { { "a", a }, { "b", b }, { "c", orbit(-100, -10, 3) } }
  local world = World.new(options)
  world.rig:set("blend.duration", 1)
  world.rig:set("blend.curve", "linear")
  world.rig:set("blend.path", path)
  world:step(0)
  world.rig:set_mode "b"
  return world
end

describe("a spherical blend", function()
  it("moves evenly in heading, pitch and distance, with a level horizon", function()
    local path = World.moving(vec(20, 0, 0))
    local world = blending("spherical", orbit(10, -80, 4), orbit(170, -10, 8), { path = path })
    for _, view in ipairs(world:film(1)) do
      local t = view.time
      local rotation = maths.angles(10 + 160 * t, -80 + 70 * t)
      assert.close(rotation, view.rotation, 0.01)
      assert.close(rotation * vec(0, 0, 4 + 4 * t), view.offset, MM)
    end
  end)

  it("keeps going one way round when the ends pass through opposite", function()
    local world = blending("spherical", orbit(0, 0, 5), orbit("170 + 40 * frame.time", 0, 5))
    for _, view in ipairs(world:film(1)) do
      assert.close(maths.angles((170 + 40 * view.time) * view.time), view.rotation, 0.01)
    end
  end)

  it("has no step from straight overhead, or to a camera on the subject", function()
    for _, path in ipairs { "spherical", "cylindrical" } do
      for _, other in ipairs { orbit(120, -90, 5), World.fixed(0, 0, 0) } do
        local world = blending(path, orbit(40, -20, 5), other)
        local views = { world:view() }
        table.move(world:film(1.1), 1, 66, 2, views)
        assert.between(0, 0.2, maths.greatest_step(views, "position"))
        assert.between(0, 3, maths.greatest_step(views, "rotation"))
      end
    end
  end)

  it("backs out along its arc, and is interrupted without a step", function()
    local world = blending("spherical", orbit(0, 0, 5), orbit(120, 0, 5))
    world:run(0.5)
    world.rig:set("blend.path", "straight")
    world.rig:set_mode "a"
    assert.close(maths.angles(30) * vec(0, 0, 5), world:run(0.25).position, MM)

    world = blending("spherical", orbit(0, 0, 5), orbit(120, 0, 5))
    local views = {}
    for _, mode in ipairs { "c", "a", "b", "c" } do
      table.move(world:film(0.3), 1, 18, #views + 1, views)
      world.rig:set_mode(mode)
    end
    assert.between(0, 0.3, maths.greatest_step(views, "position"))
  end)

  it("can be asked for by a rule", function()
    local world = blending("straight", orbit(0, 0, 5), orbit(120, 0, 5))
    world.rig:set("blend.rules", { { from = "a", to = "b", path = "spherical" } })
    assert.close(5, world:run(0.5).arm_length, MM)
    world:run(0.5)
    world.rig:set_mode "a"
    assert.close(5 * math.cos(math.rad(60)), world:run(0.5).arm_length, MM)
  end)
end)

describe("a cylindrical blend", function()
  it("moves evenly in heading, height and radius, and looks at the subject", function()
    local high = World.script "return jib.look_at(jib.vec3(-2, 9, 0), jib.vec3(0, 0, 0), 60)"
    for _, view in ipairs(blending("cylindrical", orbit(0, 0, 6), high):film(1)) do
      local t = view.time
      assert.close(maths.angles(90 * t) * vec(0, 9 * t, 6 - 4 * t), view.position, MM)
      assert.close(0, view.forward:angle_to(-view.position), 0.01)
      assert.close(0, view.roll, 0.01)
    end
  end)
end)

describe("a subject that is in frame at both ends", function()
  local function frames_lost(path, across)
    local random, lost = maths.random(3), 0
    local function camera()
      local fov, depth = random(20, 100), random(2, 20)
      local half = depth * math.tan(math.rad(fov / 2))
      local body = "local r = jib.angles(%f, %f) return jib.pose(r * jib.vec3(%f, %f, %f), r, %f)"
      local x, y = random(-across, across) * half * 16 / 9, random(-0.95, 0.95) * half
      return World.script(body:format(random(-180, 180), random(-60, 20), x, y, depth, fov))
    end
    for _ = 1, 25 do
      for _, view in ipairs(blending(path, camera(), camera()):film(1, { hz = 30 })) do
        lost = lost + (screen.clearance(view, maths.ZERO, 0) < 0 and 1 or 0)
      end
    end
    return lost
  end

  it("is lost by a straight blend, and kept by the others", function()
    assert.between(20, math.huge, frames_lost("straight", 0.95))
    assert.equal(0, frames_lost("spherical", 0.95))
    assert.equal(0, frames_lost("cylindrical", 0.95))
  end)
end)

describe("a change of rig", function()
  -- The first frame of a change from an eye at z = 4 to one at z = 24.
  local function change(set, solid, members)
    local world = World.new { modes = { { "near", World.fixed(0, 0, 4) } }, solid = solid }
    world:step()
    set["blend.duration"], set["blend.curve"] = 1, "linear"
    local modes = { { "far", World.fixed(0, 0, 24, members) } }
    world:add_rig("other", { modes = modes, set = set, priority = 1 })
    return world:step(0.1), world
  end

  it("cuts beyond the cut distance, and ends the blend that it announced", function()
    assert.close(6, change({ ["blend.cut_distance"] = 21 }).position.z)
    local view, world = change { ["blend.cut_distance"] = 19 }
    assert.close(24, view.position.z)
    assert.equal(1, view.blend_progress)
    assert.equal("blend_ended", world.events[#world.events].name)
  end)

  it("does not count a warp as distance", function()
    local world = World.new { modes = { "chase" } }
    world:step()
    local set = { ["blend.cut_distance"] = 50, ["blend.duration"] = 1, ["blend.curve"] = "linear" }
    world:add_rig("other", { modes = { "chase" }, set = set })
    world.target:warp { 1000, 0, 0 }
    world.target:submit { position = { 1000, 0, 0 } }
    assert.close(0.1, world:step(0.1).blend_progress)
  end)

  it("cuts across a wall", function()
    assert.close(24, change({ ["blend.cut_if_blocked"] = true }, geometry.wall(10)).position.z)
    assert.close(6, change({ ["blend.cut_if_blocked"] = true }, geometry.wall(30)).position.z)
    assert.close(6, change({}, geometry.wall(10)).position.z)
  end)

  it("blends when the arm keeps the new camera on this side of the wall", function()
    local set = { ["blend.cut_if_blocked"] = true, ["collision.enabled"] = true }
    assert.close(0.1, change(set, geometry.wall(10)).blend_progress)
  end)

  it("is the only switch that cuts so", function()
    local set = { ["blend.cut_distance"] = 1 }
    local world = blending("straight", World.fixed(0, 0, 4), World.fixed(0, 0, 24), { set = set })
    assert.close(14, world:run(0.5).position.z)
  end)
end)
