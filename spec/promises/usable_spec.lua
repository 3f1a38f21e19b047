-- There is always a usable pose, whatever the host and the scripts do.
local Game = require "spec.support.game"
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"
local subjects = require "spec.support.subjects"

local LAYERS, vec = subjects.LAYERS, maths.vec
local ROOM = geometry.box({ -15, -15, -15 }, { 15, 15, 15 })

local function assert_usable(view, frame)
  local sum = 0
  for i = 1, 16 do
    sum = sum + view.view_matrix[i] + view.projection_matrix[i]
  end
  for part, is_usable in pairs {
    position = view.position:length() < math.huge,
    rotation = math.abs(view.rotation:length() - 1) < 1e-5,
    ["field of view"] = view.ortho_size > 0 or view.fov >= 1 and view.fov <= 179,
    ["depth range"] = 0 < view.near_plane and view.near_plane < view.far_plane,
    matrix = math.abs(sum) < math.huge,
  } do
    if not is_usable then
      error(("frame %d has an unusable %s"):format(frame, part))
    end
  end
end

-- Zero, or of any size up to a power of ten.
local function wild(random, power)
  return random(0, 1) < 0.3 and 0 or random(-1, 1) * 10 ^ random(-9, power)
end

local function wild_vector(random, power)
  return vec(wild(random, power), wild(random, power), wild(random, power))
end

describe("always a usable pose", function()
  subjects.each_seeded(it, "in a random game, with no error", function(new_world, seed)
    local game = Game.new(new_world, seed, { solid = ROOM })
    for frame = 1, 200 do
      for _, setting in ipairs(frame % 10 == 0 and game.settings or {}) do
        if setting.section == game.world.subject[1] and game.random(0, 1) < 0.3 then
          game:retune(setting)
        end
      end
      assert_usable(game:step(), frame)
    end
  end)

  subjects.each_seeded(it, "whatever the host submits", function(new_world, seed)
    local modes = { { "boom", World.fixed(2, 1, 5) } }
    local world = new_world { modes = modes, set = LAYERS, solid = ROOM }
    local random = maths.random(seed)
    for frame = 1, 120 do
      local rotation = maths.angles(90 * (frame // 3), 90 * (frame // 5), wild(random, 3))
      world.target:submit { position = wild_vector(random, 7), rotation = rotation }
      if frame % 17 == 0 then
        world.target:crash(math.abs(wild(random, 9)))
        world.target:set_size(wild_vector(random, 3))
      end
      local hands = wild_vector(random, 6)
      local input = { look_x = hands.x, look_y = hands.y, zoom = hands.z, move_forward = 1 }
      input.free_look, input.switch_mode = frame % 8 < 6, frame % 23 == 0
      assert_usable(world:step(math.abs(wild(random, 4)), input), frame)
    end
  end)

  it("whatever a script returns", function()
    local source = World.script [[
      local given = jib.values.given
      return jib.look_at(given.eye, given.point):with(given.fields)]]
    local modes = { { "a", source }, { "b", source } }
    local world, random = World.new { modes = modes, set = LAYERS, solid = ROOM }, maths.random(1)
    for frame = 1, 1500 do
      local power = frame % 2 == 0 and 2 or 9
      local fields = {
        fov = maths.pick(random, { 1, 60, 179 }),
        near = 10 ^ random(-12, power),
        far = 10 ^ random(-12, power),
        ortho_size = frame % 5 == 0 and 10 ^ random(-12, power) or nil,
        pivot = wild_vector(random, power),
      }
      local eye, point = wild_vector(random, power), wild_vector(random, power)
      world.runtime:set_value("given", { eye = eye, point = point, fields = fields })
      assert_usable(world:step(nil, { switch_mode = frame % 47 == 0 }), frame)
    end
  end)

  -- A jump is as large in a short frame as in a long one, whereas a fast turn is cut up.
  subjects.each(
    it,
    "with no jump as the target turns past 180 degrees or loops",
    function(new_world)
      for _, axis in ipairs { maths.UP, maths.RIGHT } do
        local function turning(t)
          return maths.ZERO, maths.axis_angle(axis, 300 * t)
        end
        local views = new_world({ path = turning }):film(1.4, { hz = 200 })
        -- The target turns by 1.5 degrees a frame, and a flip would be 180.
        assert.between(0, 20, maths.greatest_step(views, "rotation"))
      end
    end
  )

  subjects.each(it, "as precise 1,000 km out", function(new_world, name)
    local shift = vec(1e6, 1e3, -1e6)
    local near = new_world { path = subjects.weave, set = LAYERS, solid = geometry.wall(1) }
    local far =
      new_world { path = subjects.weave_at(shift), set = LAYERS, solid = geometry.wall(1) }
    far.mesh:move(shift)
    local rides_along = subjects.rides_along(new_world)
    assert.is_true(rides_along or name ~= "chase")
    for sample = 1, 8 do
      local played = { hz = 32, input = subjects.player }
      local expected, view = near:run(0.25, played), far:run(0.25, played)
      assert_usable(view, sample * 8)
      if rides_along then
        assert.close(expected.offset, view.offset, 1e-5)
        assert.close(expected.rotation, view.rotation, 1e-3)
      end
    end
  end)
end)
