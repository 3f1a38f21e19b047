-- The ways that game cameras are known to fail, each with values worked out on paper.
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"
local subjects = require "spec.support.subjects"

local vec = maths.vec
local MM = 1e-3
local BOOM = { "boom", World.fixed(0, 0, 4) }
local A, B = { "a", World.fixed(0, 0, 0) }, { "b", World.fixed(10, 0, 0) }
local LINEAR = { ["blend.duration"] = 2, ["blend.curve"] = "linear" }

describe("Arm starts overlapping", function()
  local function resting(slab)
    local views = World.new({ modes = { BOOM }, solid = slab }):film(0.5)
    assert.equal(0, maths.greatest_step(views, "position"))
    return views[1]
  end

  it("keeps the eye on the pivot's side of a slab", function()
    local slab = geometry.box({ -9, -9, 0.1 }, { 9, 9, 0.3 })
    local view = resting(slab)
    assert.between(-0.3, 0.1, view.position.z)
    assert.is_false(geometry.clips(slab, view))
  end)

  it("is finite and still inside the slab", function()
    assert.between(0, 4, resting(geometry.box({ -9, -9, -0.1 }, { 9, 9, 0.1 })).position:length())
  end)

  it("still reaches out, away from a wall that the probe starts in", function()
    assert.close(4, resting(geometry.wall(-0.1)).position.z, MM)
  end)
end)

it("Near plane too wide", function()
  local spin = World.script [[
    return jib.pose(jib.vec3(0, 0, 4), jib.angles(90 * frame.time, 20), 60)]]
  local set = { ["collision.probe_radius"] = 0.1, ["lens.near"] = 0.1 }
  local world = World.new { modes = { { "spin", spin } }, solid = geometry.wall(2), set = set }
  for _, view in ipairs(world:film(4, { hz = 30 })) do
    assert.equal(0.1, view.near_plane)
    for _, corner in ipairs(geometry.near_corners(view)) do
      assert.close(0.154, maths.gap(corner, view.position), MM)
      assert.between(1.5, 2, corner.z)
    end
  end
end)

it("Arm pops", function()
  local set = { ["collision.enabled"] = true, ["collision.extend_rate"] = 1 / 0.3 }
  local world = World.new { modes = { BOOM }, set = set }
  world:run(0.1)
  local wall = world.runtime:mesh_create { vertices = geometry.wall(2) }
  for _, view in ipairs(world:film(1)) do
    assert.close(1.7, view.position.z, MM)
  end
  wall:destroy()
  for frame, view in ipairs(world:film(0.3)) do
    assert.close(4 - 2.3 * math.exp(-frame / 18), view.position.z, MM)
  end
  assert.close(3.154, world:view().position.z, MM)
end)

it("Lag depends on frame rate", function()
  for _, steps in ipairs { { 1 / 30 }, { 1 / 144 }, { 1 / 120, 1 / 30 } } do
    local world, frame = World.new { path = World.moving(vec(0, 0, -50)) }, 0
    while world.time < 3 do
      frame = frame + 1
      world:advance(steps[frame % #steps + 1])
    end
    assert.close(6 + 10, world:view().offset.z, MM)
  end
end)

it("Long frame", function()
  local value = World.evaluate [[
    local damper = jib.damper(0)
    damper:retarget(100)
    return damper:step(100, 10, 0.5)]]
  assert.close(99.33, value, 0.005)
end)

it("Mouse multiplied by dt", function()
  local function mouse(_, dt)
    return { free_look = true, look_x = 90 * dt }
  end
  for _, hz in ipairs { 30, 144, 1000 } do
    for _, input in ipairs { mouse, { free_look = true, look_rate_x = 90 } } do
      local world = World.new { modes = { "orbit" } }
      world:run(1, { hz = hz, input = input })
      assert.close(90, world:run(1).yaw, MM)
      assert.close(maths.angles(90), world.rig:aim(), MM)
    end
  end
end)

describe("Snap misses state", function()
  local THERE = { position = vec(1000, 0, 0), rotation = maths.angles(70) }
  local SET = { ["feel.fov_kick"] = 1, ["feel.sway"] = 0.1, ["feel.bank_roll"] = 1 }

  subjects.each(it, "a teleport gives the pose of a new rig", function(new_world)
    for _, snap_first in ipairs { true, false } do
      local solid = geometry.wall(1)
      local world = new_world { path = subjects.weave, set = SET, solid = solid }
      world:run(1, { input = subjects.player })
      world.path = nil
      if snap_first then
        world.target:teleport()
      end
      world.target:submit(THERE)
      if not snap_first then
        world.target:teleport()
      end

      -- The new rig starts at the same time on the clock, for scripts that read it.
      local new = new_world { set = SET, solid = solid }
      new.rig:set_active(false)
      new.target:submit(THERE)
      new:run(1)
      new.rig:set_active(true)
      for _ = 1, 10 do
        assert.same_view(new:step(), world:step())
      end
    end
  end)
end)

describe("Warp loses the lag", function()
  subjects.each(it, "it matches a twin that never wraps", function(new_world)
    local wrapped = 0
    local function wrapping(t)
      return vec(10 * t - wrapped, 0, 0)
    end
    local function unwrapped(t)
      return vec(10 * t, 0, 0)
    end
    local modes = { { "other", World.fixed(2, 1, 5) } }
    local world = new_world { modes = modes, path = wrapping, set = subjects.LAYERS }
    local twin = new_world { modes = modes, path = unwrapped, set = subjects.LAYERS }
    local rides_along = subjects.rides_along(new_world)
    for frame = 1, 100 do
      if frame == 70 then
        world.rig:set_mode "other"
        twin.rig:set_mode "other"
      elseif frame == 40 or frame == 80 then
        wrapped = wrapped + 20
        world.target:warp { -20, 0, 0 }
      end
      local expected, view = twin:step(), world:step()
      if rides_along then
        assert.close(expected.offset, view.offset, 1e-5, "frame " .. frame)
        assert.close(expected.rotation, view.rotation, MM, "frame " .. frame)
      end
    end
    assert.close(twin:view().offset, world:view().offset, 1e-5)
  end)
end)

describe("Slides in at the start", function()
  it("is settled in the first frame, even if the target turns up late", function()
    for _, mode in ipairs { "chase", "cockpit", "orbit" } do
      local world = World.new { modes = {} }
      local late = world.runtime:target_create "late"
      world:add_rig("late", { modes = { mode }, target = late, set = subjects.LAYERS })
      world.director:rigs()[2]:set("shake.enabled", false)
      world:run(0.1)
      late:submit { position = { 5000, 300, -900 }, rotation = maths.angles(120) }
      local first = world:step()
      assert.between(0, 10, maths.gap({ 5000, 300, -900 }, first.position))
      assert.same_view(first, world:run(2))
    end
  end)
end)

it("Interrupted blend goes stale", function()
  local function reversed(speed)
    local world =
      World.new { modes = { A, B }, set = LINEAR, path = World.moving(vec(0, 0, speed)) }
    world:step(0)
    world.rig:set_mode "b"
    local views = world:film(1)
    world.rig:set_mode "a"
    return table.move(world:film(2), 1, 120, 61, views)
  end
  local still, moving = reversed(0), reversed(30)
  for frame, view in ipairs(moving) do
    assert.close(still[frame].offset, view.offset)
  end
  assert.close(10 / 120, maths.greatest_step(moving, "offset"))
end)

it("Backing out", function()
  local rules = { { from = "a", to = "b", duration = 0.5 }, { from = "b", to = "a", duration = 4 } }
  local set = { ["blend.rules"] = rules, ["blend.curve"] = "linear" }
  local world = World.new { modes = { A, B }, set = set }
  world:step(0)
  world.rig:set_mode "b"
  assert.close(5, world:run(0.25).position.x)
  world.rig:set_mode "a"
  assert.close(2.5, world:run(1).position.x)
  assert.close(0.25, world:run(0.9).position.x)
  assert.equal(1, world:run(0.1).blend_progress)
end)

it("Physics ticks, display frames", function()
  local world, ticks, gaps = World.new(), 0, {}
  for frame = 0, 144 * 4 do
    local due = frame * 60 / 144
    while ticks <= due do
      world.target:submit { position = { 0, 0, -10 * ticks / 60 }, tick = 1 / 60 }
      ticks = ticks + 1
    end
    world.runtime:update(1 / 144, 1 / 144, due % 1)
    if frame > 144 * 3 then
      table.insert(gaps, world:view().position.z - world.target:read().position.z)
    end
  end
  local least, greatest = maths.range(gaps, math.abs)
  assert.close(8, least, MM / 2)
  assert.close(8, greatest, MM / 2)
end)

it("Error every frame", function()
  local source = World.script [[
    assert(not jib.values.broken)
    return jib.pose(frame.target.position + jib.vec3(0, frame.time, 5), jib.angles(0))]]
  local world = World.new { modes = { { "shot", source } }, path = World.moving(vec(3, 0, 0)) }
  world.tolerant = true
  world:run(100 / 60)
  world.runtime:set_value("broken", true)
  for _, view in ipairs(world:film(5)) do
    assert.close(vec(0, 100 / 60, 5), view.offset)
  end
  assert.equal(1, #world:logged "error")
  assert.contains("shot.lua:2:", world:logged("error")[1])
  world.runtime:set_value("broken", nil)
  local view = world:run(1)
  assert.close(view.time, view.offset.y)
end)

it("Fast look reverses", function()
  local set = { ["orbit.look_rate"] = 2, ["orbit.recenter_rate"] = 0 }
  local world = World.new { modes = { "orbit" }, set = set }
  local views = world:film(0.5, { input = { free_look = true, look_x = 12 } })
  table.move(world:film(7), 1, 420, #views + 1, views)
  local turned = 0
  for frame = 2, #views do
    local step = maths.wrap(views[frame].yaw - views[frame - 1].yaw)
    assert.between(-1e-4, 12, step)
    assert.close(0, views[frame].roll, MM)
    turned = turned + step
  end
  assert.close(360, turned, 0.01)
end)

describe("Pause", function()
  local function paused(clock, frames)
    local set = { ["blend.duration"] = 1, ["blend.curve"] = "linear", ["blend.clock"] = clock }
    local world = World.new { modes = { A, B }, set = set }
    world:step()
    world.rig:set_mode "b"
    for _ = 1, frames do
      world:advance(0, nil, 1 / 60)
    end
    return world:view()
  end

  it("takes 60 frames on the real clock", function()
    assert.close(59 / 6, paused("real", 59).position.x)
    assert.equal(1, paused("real", 60).blend_progress)
  end)

  it("waits on the game clock", function()
    assert.equal(0, paused("game", 60).position.x)
  end)
end)

it("Pole", function()
  local dive = World.script [[
    local t = frame.time
    local eye = jib.vec3(0, 10 * jib.clamp(2 - t, 0, 1), math.max(0, 1 - t))
    return jib.look_at(jib.angles(jib.values.yaw) * eye, jib.vec3(0, 0, 0))]]
  for _, yaw in ipairs { 0, 130 } do
    local world = World.new { modes = { { "dive", dive } } }
    world.runtime:set_value("yaw", yaw)
    local views = world:film(2.5)
    assert.between(0, 1, maths.greatest_step(views, "rotation"))
    assert.close(maths.angles(yaw, -90), views[#views].rotation, 0.1)
  end
end)

it("Ultrawide", function()
  local world = World.new { set = { ["chase.fov"] = 100 } }
  world.director:set_aspect(32 / 9)
  local function across(view)
    return 2 * math.deg(math.atan(math.tan(math.rad(view.fov / 2)) * view.aspect))
  end
  assert.close(153.4, across(world:step()), 0.1)
  world.rig:set("lens.max_horizontal_fov", 120)
  assert.close(120, across(world:step()))
end)

it("Destroyed target", function()
  local world = World.new { path = World.moving(vec(0, 0, -10)) }
  local last = world:run(1)
  world.path = nil
  world.target:destroy()
  world.runtime:target_create("player"):submit { position = { 500, 0, 0 } }
  for _, view in ipairs(world:film(1)) do
    assert.same_view(last, view)
  end
  assert.equal(1, #world.log)
  assert.has_error(function()
    world.target:submit {}
  end)
end)

it("One NaN", function()
  local options = { path = subjects.weave, set = subjects.LAYERS, solid = geometry.wall(1) }
  local world, twin = World.new(options), World.new(options)
  local runtime, target, director = world.runtime, world.target, world.director
  runtime:set_caster(function(sweep)
    assert.between(0, 1e3, maths.gap(sweep.origin, sweep.direction) + sweep.length + sweep.radius)
  end)
  for _, bad in ipairs { 0 / 0, math.huge } do
    assert.same_view(twin:run(0.2), world:run(0.2), 0, 0)
    assert.fails("position", target.submit, target, { position = { 0, bad, 0 } })
    assert.fails("velocity", target.submit, target, { velocity = { bad, 0, 0 } })
    assert.fails("rotation", target.submit, target, { rotation = { 0, 0, bad, 1 } })
    assert.fails("rotation", target.submit, target, { rotation = { 0, 0, 0, 0 } })
    assert.fails("rpm", target.set_telemetry, target, "rpm", bad)
    assert.fails("look_x", director.submit, director, { look_x = bad })
    assert.fails("dt", runtime.update, runtime, bad)
    assert.fails("dt", runtime.update, runtime, -0.01)
  end
  assert.same_view(twin:run(0.2), world:run(0.2), 0, 0)
end)
