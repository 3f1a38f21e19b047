-- The spring arm and the guard behind it. The mode wants the eye 4 m along +Z.
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"

local vec = maths.vec
local MM = 1e-3

local function armed(set, solid, members)
  set = set or {}
  set["collision.enabled"] = true
  local modes = { { "boom", World.fixed(0, 0, 4, members) } }
  return World.new { modes = modes, set = set, solid = solid }
end

describe("the spring arm", function()
  it("stops a probe's radius short of a wall, and reports its clearance", function()
    local set = { ["collision.probe_radius"] = 0.5, ["collision.min_distance"] = 0.4 }
    local view = armed(set, geometry.wall(3)):step()
    assert.close(vec(0, 0, 2.5), view.position, MM)
    assert.close(2.5, view.arm_length, MM)
    assert.close(2.1, view.clearance, MM)
  end)

  it("leaves a clear pose exactly as it is", function()
    assert.close(vec(0, 0, 4), armed({}, geometry.wall(4.4)):run(0.1).position, 1e-9)
  end)

  it("does not slow a mode that backs away in the open", function()
    local receding =
      World.script "return jib.pose(jib.vec3(0, 0, 2 + 9 * frame.time), jib.angles(0))"
    local world = World.new { modes = { { "recede", receding } }, solid = geometry.wall(-5) }
    assert.close(11, world:run(1).position.z, MM)
  end)

  it("is a sphere, which an edge beside the line stops", function()
    -- A sphere of 0.5 meets an edge 0.3 to its side 0.4 early.
    local pillar = geometry.box({ 0.3, -5, 2 }, { 1, 5, 3 })
    assert.close(1.6, armed({ ["collision.probe_radius"] = 0.5 }, pillar):step().position.z, MM)
  end)

  it("does nothing when it is off, or the mode declines it", function()
    local world = armed({}, geometry.wall(2))
    world.rig:set("collision.enabled", false)
    assert.equal(4, world:step().position.z)
    assert.equal(0, world.runtime:read_stats().casts)
    assert.equal(4, armed({}, geometry.wall(2), "layers = { arm = false }"):step().position.z)
  end)

  it("can ease in, and says meanwhile that the target is hidden", function()
    local world = armed { ["collision.pull_in_immediate"] = false, ["collision.pull_in_rate"] = 2 }
    world:step(0)
    local wall = world.runtime:mesh_create { vertices = geometry.wall(2) }
    local view = world:run(0.25)
    assert.close(1.7 + 2.3 * math.exp(-0.5), view.position.z, MM)
    assert.is_true(view.occluded)
    assert.equal(wall:id(), view.occluder)
    for _, later in ipairs(world:film(4)) do
      assert.is_false(geometry.clips(geometry.wall(2), later))
    end
    assert.close(1.7, world:view().position.z, 2 * MM)
    assert.is_false(world:run(4).occluded)
  end)

  it("keeps its standoff at the probe's expense, but not the wall's", function()
    local set = { ["collision.min_distance"] = 1, ["collision.probe_radius"] = 0.5 }
    assert.close(1, armed(set, geometry.wall(1.3)):step().position.z, MM)
    local view = armed(set, geometry.wall(0.6)):step()
    assert.between(0.1, 0.6, view.position.z)
    assert.is_false(geometry.clips(geometry.wall(0.6), view))
    assert.equal(0, view.clearance)
  end)

  it("meets only the layers of its mask", function()
    local world = armed { ["collision.mask"] = 5 }
    world.runtime:mesh_create { vertices = geometry.wall(1), layers = 2 }
    world.runtime:mesh_create { vertices = geometry.wall(3), layers = 6 }
    assert.close(2.7, world:step().position.z, MM)
  end)

  it("passes through its own target's colliders, and no other's", function()
    local world = armed()
    local other = world.runtime:target_create "other"
    world.runtime:mesh_create { vertices = geometry.wall(1), owner = world.target }
    world.runtime:mesh_create { vertices = geometry.wall(3), owner = other }
    assert.close(2.7, world:step().position.z, MM)
  end)

  it("follows a mesh that moves and turns", function()
    local world = armed({}, geometry.quad({ 0, -9, -9 }, { 0, 9, -9 }, { 0, 9, 9 }, { 0, -9, 9 }))
    world.mesh:move({ 0, 0, 2 }, maths.angles(90))
    assert.close(1.7, world:step().position.z, MM)
  end)

  it("starts from the target's pivot anchor, or from the pose's pivot", function()
    local world = armed({}, geometry.wall(2.3))
    world.target:set_anchor("pivot", { 0, 2, 0 })
    local view = world:step()
    assert.close(vec(0, 2, 0), view.pivot)
    assert.close(vec(0, 1, 2), view.position, MM)

    local pivoted = World.script "return pose:with { pivot = jib.vec3(0, 0, 3) }"
    world.rig:load_filter(world:provide { "pivoted", pivoted })
    world.rig:restart()
    assert.close(vec(0, 0, 4), world:step().position, MM)
  end)

  it("casts through the host's physics, telling it what to skip", function()
    local world, sweeps = armed { ["collision.mask"] = 9 }, {}
    world.runtime:set_caster(function(sweep)
      table.insert(sweeps, sweep)
      local distance = (2 - sweep.radius - sweep.origin.z) / sweep.direction.z
      if distance >= 0 and distance <= sweep.length then
        return { distance = distance, normal = { 0, 0, -1 } }
      end
    end)
    assert.close(1.7, world:step().position.z, MM)
    assert.equal(9, sweeps[1].mask)
    assert.equal(world.target, sweeps[1].skip[1])
  end)

  it("never feeds back into the mode", function()
    local path = World.moving(vec(3, 0, 0))
    local blocked = World.new { solid = geometry.wall(2), path = path }
    local free = World.new { path = path }
    assert.between(0, 2, blocked:run(1).position.z)
    free:run(1)
    blocked.rig:set("collision.enabled", false)
    assert.same_view(free:step(), blocked:step())
  end)
end)

describe("the guard", function()
  it("lowers the near plane in a shaft too tight for it, and only there", function()
    local shaft = geometry.box({ -0.06, -0.06, -9 }, { 0.06, 0.06, 9 })
    local world = armed({ ["lens.near"] = 0.3 }, shaft)
    local view = world:step()
    assert.is_false(geometry.clips(shaft, view))
    assert.between(1e-3, 0.06, view.near_plane)
    world.mesh:destroy()
    assert.equal(0.3, world:run(3).near_plane)
  end)

  it("holds at any field of view and aspect", function()
    local room = geometry.box({ -0.5, -0.4, -0.5 }, { 0.4, 0.5, 1 })
    local spinning = World.script [[
      local yaw, pitch = 97 * frame.time, 50 * math.sin(frame.time)
      return jib.orbit(jib.vec3(0, 0), yaw, pitch, 3, jib.values.fov)]]
    for _, lens in ipairs { { 20, 1 }, { 120, 32 / 9 }, { 175, 0.3 }, { 175, 8 } } do
      local world = World.new { modes = { { "spin", spinning } }, solid = room }
      world.rig:set("collision.probe_radius", 0.02)
      world.runtime:set_value("fov", lens[1])
      world.director:set_aspect(lens[2])
      for _, view in ipairs(world:film(6, { hz = 15 })) do
        assert.is_false(geometry.clips(room, view))
        assert.is_false(geometry.blocks(room, view.pivot, view.position))
      end
    end
  end)

  it("stops shake and sway at a wall beside the arm, which clearance does not see", function()
    local corridor = geometry.box({ -0.35, -0.35, -50 }, { 0.35, 0.35, 50 })
    local world = armed({ ["shake.enabled"] = true, ["shake.idle_amplitude"] = 2 }, corridor)
    local views = world:film(2)
    for _, view in ipairs(views) do
      assert.is_false(geometry.clips(corridor, view))
      assert.is_false(geometry.blocks(corridor, view.pivot, view.position))
    end
    assert.between(0.05, math.huge, maths.greatest_step(views, "position"))
  end)

  it("is at full strength in a blend to a mode without the arm", function()
    local world = armed({ ["blend.duration"] = 1 }, geometry.wall(2))
    world.rig:load_mode(world:provide { "ghost", World.fixed(0, 0, 6, "layers = 'none'") })
    world:step(0)
    world.rig:set_mode "ghost"
    for _, view in ipairs(world:film(0.95)) do
      assert.between(0, 2, view.position.z)
    end
  end)

  it("skips the colliders of both targets in a blend between them", function()
    local world = armed()
    local other = world.runtime:target_create "other"
    other:submit { position = { 0.5, 0, 0 } }
    world.runtime:mesh_create { vertices = geometry.wall(1), owner = world.target }
    world:step(0)
    world.runtime:mesh_create { vertices = geometry.wall(2), owner = other }
    local set = { ["collision.enabled"] = true, ["blend.duration"] = 1 }
    world:add_rig("second", { modes = { "boom.lua" }, target = other, set = set })
    assert.close(4, world:run(0.5).position.z, MM)
  end)
end)
