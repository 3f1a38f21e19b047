-- What the layers do to an orthographic view: timed shake, and whole pixels.
local World = require "spec.support.world"
local flat = require "spec.support.flat"
local maths = require "spec.support.maths"

local vec = maths.vec

local ROOM = { center = { 0, 0 }, size = { 40, 20 } }

local function along(views, axis)
  return maths.range(views, function(view)
    return view.position[axis]
  end)
end

describe("a timed shake", function()
  local function shaken(options)
    local world = flat.world(options)
    world.director:add_impulse { strength = 0.5, duration = 2 }
    return world
  end

  it("moves the view across the plane only, by up to its size", function()
    local views = shaken({}):film(2)
    for _, axis in ipairs { "x", "y" } do
      local least, greatest = along(views, axis)
      assert.between(-0.5, -0.2, least)
      assert.between(0.2, 0.5, greatest)
    end
    assert.same({ 10, 10 }, { along(views, "z") })
    assert.equal(0, maths.greatest_step(views, "rotation"))
  end)

  it("lasts for its duration and ends exactly at rest, at any frame rate", function()
    for _, hz in ipairs { 30, 144 } do
      local world = shaken { at = { 3, 1 } }
      assert.is_true(maths.greatest_step(world:film(1.75, { hz = hz }), "position") > 0)
      assert.is_true(maths.greatest_step(world:film(0.15, { hz = hz }), "position") > 0.005)
      assert.same(vec(3, 1, 10), world:run(0.1, { hz = hz }).position)
    end
  end)

  it("can be started by a script", function()
    local hook = "on_event = function() jib.impulse { strength = 1, duration = 0.5 } end"
    local world = flat.world { filters = { { "hurt", World.script("return pose", hook) } } }
    world.director:emit "hit"
    assert.between(0.05, 2, maths.greatest_step(world:film(0.5), "position"))
    assert.same(vec(0, 0, 10), world:run(0.05).position)
  end)

  it("shows nothing outside the room, unless it is set free", function()
    local least, greatest = along(shaken({ rooms = { ROOM }, at = { 19, 0 } }):film(2), "x")
    assert.between(11.5, 11.8, least)
    assert.close(12, greatest)

    local set = { ["bounds.confine_shake"] = false }
    local _, free = along(shaken({ rooms = { ROOM }, at = { 19, 0 }, set = set }):film(2), "x")
    assert.between(12.2, 12.5, free)
  end)
end)

describe("pixel snapping", function()
  -- 320 by 180 pixels, `pixels` of them to the metre.
  local function screen(pixels, options)
    options.aspect = 320 / 180
    options.set = options.set or {}
    options.set["lens.pixels_per_unit"] = pixels
    options.set["follow_2d.ortho_size"] = 90 / pixels
    options.set["follow_2d.follow_rate"] = 5
    return flat.world(options)
  end

  local function round(number)
    return math.floor(number + 0.5)
  end

  it("puts the view on whole pixels, and keeps a moving sprite on one of them", function()
    for _, pixels in ipairs { 1, 16 } do
      for _, hz in ipairs { 60, 144 } do
        local world = screen(pixels, { path = World.moving(vec(37, -21, 0) * (1 / pixels)) })
        world:run(3, { hz = hz })
        for _, view in ipairs(world:film(1, { hz = hz })) do
          local eye, sprite = view.position * pixels, view.target_position * pixels
          assert.close(round(37 / 5), round(sprite.x) - eye.x, 1e-9)
          assert.close(round(-21 / 5), round(sprite.y) - eye.y, 1e-9)
        end
      end
    end
  end)

  it("never steps backwards while the target sets off, runs and stops", function()
    for _, speed in ipairs { 11, 37, 90 } do
      local last = 0
      for _, view in
        ipairs(screen(1, {
          path = function(time)
            return vec(speed * math.min(time, 1.51), 0, 0)
          end,
        }):film(4))
      do
        assert.between(
          last,
          last + 3,
          view.position.x,
          ("%g px/s at %g s"):format(speed, view.time)
        )
        last = view.position.x
      end
      assert.close(speed * 1.51, last, 1)
    end
  end)

  it("keeps the scenery still while the target moves in the dead zone", function()
    local world = screen(1, {
      set = { ["follow_2d.dead_zone"] = { 60, 60 } },
      path = function(time)
        return vec(0.4 + 25 * math.sin(3 * time), 0, 0)
      end,
    })
    assert.same({ 0, 0 }, { along(world:film(3), "x") })
  end)

  it("rounds inwards at a wall", function()
    local world =
      screen(1, { rooms = { { center = { 0, 0 }, size = { 401.6, 400 } } }, at = { 199, 0 } })
    assert.equal(40, world:step().position.x) -- the wall allows 40.8
  end)

  it("keeps a still view still in a blend from a camera that does not snap", function()
    local world = World.new { modes = { "follow_2d" } }
    world.target:submit { position = { 37, 12, 0 } }
    world:step()
    world:add_rig("snapped", {
      modes = { "follow_2d" },
      set = { ["lens.pixels_per_unit"] = 16, ["blend.duration"] = 1 },
    })
    for _, view in ipairs(world:film(1)) do
      assert.close({ 37, 12, 10 }, view.position)
    end
  end)

  it("keeps shake on whole pixels", function()
    local world = screen(1, {})
    world.director:add_impulse { strength = 4, duration = 1 }
    local views = world:film(1)
    assert.between(1, 8, maths.greatest_step(views, "position"))
    for _, view in ipairs(views) do
      assert.same({ 0, 0 }, { view.position.x % 1, view.position.y % 1 })
    end
  end)
end)
