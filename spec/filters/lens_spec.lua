local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

-- A camera that stands at the origin and faces -Z with a FOV of 60.
local TRIPOD = {
  "tripod",
  World.script "return jib.pose(jib.vec3(0, 0, 0), jib.angles(0), 60):with { near = 0.5 }",
}

local function tripod(filters, place, set)
  local world = World.new { modes = { TRIPOD }, filters = filters, set = set }
  world.target:submit { position = place or maths.ZERO }
  world:advance(0)
  return world
end

local function magnified(times)
  return 2 * math.deg(math.atan(math.tan(math.rad(30)) / times))
end

local function zoom_events(world)
  local payloads = {}
  for _, event in ipairs(world.events) do
    if event.name == "zoom_changed" then
      table.insert(payloads, event.payload)
    end
  end
  return payloads
end

describe("manual_zoom", function()
  it("magnifies by a step, and tells the game once where the lens is going", function()
    local world = tripod { "manual_zoom" }
    assert.equal(60, world:step().fov)
    assert.between(magnified(1.15 ^ 2) + 1, 59.9, world:step(nil, { zoom = 2 }).fov)
    assert.close(magnified(1.15 ^ 2), world:run(3).fov)
    local events = zoom_events(world)
    assert.equal(1, #events)
    assert.close(1.15 ^ 2, events[1].zoom)
    assert.close(magnified(1.15 ^ 2), events[1].fov)
  end)

  it("stops at its limits, and is silent there", function()
    local world = tripod { "manual_zoom" }
    assert.close(magnified(8), world:run(3, { input = { zoom = 1e6 } }).fov)
    assert.close(magnified(0.7), world:run(3, { input = { zoom = -1e6 } }).fov)
    assert.equal(2, #zoom_events(world))
  end)

  it("zooms an orthographic view", function()
    local world = World.new { modes = { "follow_2d" }, filters = { "manual_zoom" } }
    world:step(nil, { zoom = 1 })
    assert.close(5 / 1.15, world:run(3).ortho_size)
    assert.close(5 / 1.15, zoom_events(world)[1].ortho_size)
  end)
end)

describe("auto_zoom", function()
  it("keeps the subject's diagonal at 0.3 of the view's height", function()
    local world = tripod { "auto_zoom" }
    world.target:set_size { 2, 1, 2 }
    for _, distance in ipairs { 10, 150, 40 } do
      world.target:submit { position = { 0, 0, -distance } }
      world:run(3)
      assert.close(0.5 - 0.3 / 2, world.director:world_to_screen({ 0, 1.5, -distance }).y)
    end
  end)

  it("starts settled, within its limits", function()
    assert.close(70, tripod({ "auto_zoom" }):view().fov)
    assert.close(3, tripod({ "auto_zoom" }, vec(0, 0, -5000)):view().fov)
  end)

  it("leaves the lens alone for a player who wants no change of FOV", function()
    assert.equal(60, tripod({ "auto_zoom" }, vec(0, 0, -50), { ["comfort.fov"] = 0 }):view().fov)
  end)
end)

describe("auto_point", function()
  it("turns to the subject, and changes nothing else", function()
    local set = { ["auto_point.offset"] = { 0, 1, 0 } }
    local view = tripod({ "auto_point" }, vec(10, 9, 0), set):view()
    assert.close(maths.angles(90, 45), view.rotation, 1e-3)
    assert.close(maths.ZERO, view.position)
    assert.same({ 60, 0.5 }, { view.fov, view.near_plane })
  end)

  it("stays steady when the subject passes overhead", function()
    local world = tripod({ "auto_point" }, vec(0, 10, -1))
    world.path = function(time)
      return vec(0, 10, time - 1)
    end
    assert.between(0, 2, maths.greatest_step(world:film(2), "rotation"))
  end)

  it("leaves a flat view flat", function()
    local set = { ["follow_2d.offset"] = { 3, 0 } }
    local world = World.new { modes = { "follow_2d" }, filters = { "auto_point" }, set = set }
    assert.close(maths.IDENTITY, world:step().rotation)
  end)
end)

describe("filters", function()
  it("chain: a tripod that points at another target and zooms to it", function()
    local set = { ["auto_point.subject"] = "ball", ["auto_zoom.subject"] = "ball" }
    local world = tripod({ "auto_point", "auto_zoom" }, nil, set)
    world.runtime:target_create("ball"):submit { position = { -20, 0, 0 } }
    local view = world:run(3)
    assert.close(-90, view.yaw, 1e-3)
    assert.close(2 * math.deg(math.atan(math.sqrt(3) / 2 / 0.3 / 20)), view.fov)
  end)

  it("run in order", function()
    local function yaw_after_a_jump(filters)
      local world = tripod(filters, vec(0, 0, -10))
      world.target:submit { position = { 10, 0, -10 } }
      return world:step(0).yaw
    end
    assert.close(0, yaw_after_a_jump { "auto_point", "handheld" }, 1e-3)
    assert.close(45, yaw_after_a_jump { "handheld", "auto_point" }, 1e-3)
  end)

  it("cannot be cycled or switched to", function()
    local world = World.new { modes = { "chase", "orbit" }, filters = { "handheld" } }
    for _, mode in ipairs { "orbit", "chase", "orbit" } do
      world.rig:next_mode()
      assert.equal(mode, world:step().mode)
    end
    assert.fails("handheld", world.rig.set_mode, world.rig, "handheld")
  end)
end)
