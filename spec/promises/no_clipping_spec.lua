-- The near plane never touches geometry, and the pivot sees the eye: in random games through random
-- levels, judged by brute force that shares no code with the library.
local Game = require "spec.support.game"
local World = require "spec.support.world"
local geometry = require "spec.support.geometry"
local host = require "jib.host"
local maths = require "spec.support.maths"
local subjects = require "spec.support.subjects"

local pick, scatter, vec = maths.pick, maths.scatter, maths.vec

local FRAMES = 300
local MARGIN = 0.05 -- m from the pivot to geometry, within which nothing is promised

-- Half the extents of a block, a pole, a slab, and a shaft that the pivot only just fits in.
local PIECES = { vec(1, 1, 1), vec(0.01, 0.01, 4), vec(2, 2, 0.02), vec(0.06, 0.06, 3) }

-- A room with pieces and shards strewn through it, and a function(random) that gives a place in it:
-- in the open, in the heart of a piece, or just off a face, an edge or a corner.
local function random_level(random)
  local shape, hearts = geometry.box({ -4, -2, -4 }, { 4, 2, 4 }), {}
  for _ = 1, 3 do
    local half, turn, heart = pick(random, PIECES), maths.tumble(random), scatter(random, 2)
    for _, vertex in ipairs(geometry.box(-half, half)) do
      table.insert(shape, turn * vertex + heart)
    end
    table.insert(hearts, heart)
  end
  for _ = 1, 8 do
    local centre, size = scatter(random, 3), pick(random, { 0.05, 0.5, 2 })
    for _ = 1, 3 do
      table.insert(shape, centre + scatter(random, size))
    end
  end

  return shape,
    function(dice)
      local i = 3 * math.floor(dice(0, #shape / 3))
      local a, b, c = shape[i + 1], shape[i + 2], shape[i + 3]
      local edge = a + (b - a) * dice(0, 1)
      local face = edge + (c - edge) * dice(0, 1)
      local off = (b - a):cross(c - a):normalized() * pick(dice, { 0.0501, -0.0501, 0.12, -0.3 })
      return pick(dice, { scatter(dice, 3), pick(dice, hearts), face + off, edge + off, a + off })
    end
end

-- A function(a, b, margin) that gives the triangles whose boxes come that near the box from a to b.
local function sieve(shape)
  local boxes = {}
  for i = 1, #shape, 3 do
    local a, b, c, box = shape[i], shape[i + 1], shape[i + 2], { first = i }
    box.x0, box.x1 = math.min(a.x, b.x, c.x), math.max(a.x, b.x, c.x)
    box.y0, box.y1 = math.min(a.y, b.y, c.y), math.max(a.y, b.y, c.y)
    box.z0, box.z1 = math.min(a.z, b.z, c.z), math.max(a.z, b.z, c.z)
    table.insert(boxes, box)
  end
  return function(a, b, margin)
    local x0, x1 = math.min(a.x, b.x) - margin, math.max(a.x, b.x) + margin
    local y0, y1 = math.min(a.y, b.y) - margin, math.max(a.y, b.y) + margin
    local z0, z1 = math.min(a.z, b.z) - margin, math.max(a.z, b.z) + margin
    local near = {}
    for _, t in ipairs(boxes) do
      if t.x0 <= x1 and t.x1 >= x0 and t.y0 <= y1 and t.y1 >= y0 and t.z0 <= z1 and t.z1 >= z0 then
        table.move(shape, t.first, t.first + 2, #near + 1, near)
      end
    end
    return near
  end
end

-- By what a shipped mode declares. A flat view has no arm.
local function uses_arm(mode)
  local top = ("local layers = require('jib.modes.%s').layers "):format(mode)
  local body = "jib.values.layers = layers return jib.ortho(jib.vec3(0, 0), 1)"
  local reader = World.new { modes = { { "reader", top .. World.script(body) } } }
  reader:step()
  local layers = reader.runtime:get_value "layers" or "exterior"
  local declared = layers == "exterior" or type(layers) == "table" and layers.arm ~= false
  return declared and World.new({ modes = { mode } }):step().ortho_size == 0
end

-- Hands the level to a physics engine of the plainest kind, which tells no depth or normal.
local function cast_through_host(world, shape)
  local physics = host.create()
  physics:mesh_create { vertices = shape }
  world.mesh:destroy()
  world.runtime:set_caster(function(sweep)
    sweep.skip = nil
    local hit = physics:cast(sweep)
    return hit and { distance = hit.distance, overlap = hit.overlap }
  end)
end

-- A function(view), for every frame, that gives the mode which is surely being blended from.
-- Backing out of one blend may uncover an older one, without that mode.
local function outgoing_mode(world)
  local from, interruptions, uncovers = nil, 0, false
  return function(view)
    for _, event in ipairs(world.events) do
      if event.name == "blend_started" then
        uncovers = interruptions > 1 and event.payload.to == from
        from, interruptions = event.payload.from, interruptions + 1
      end
    end
    world.events = {}
    interruptions = view.blend_progress < 1 and interruptions or 0
    return interruptions > 0 and not uncovers and from
  end
end

local function matches_any(name, patterns)
  for _, pattern in ipairs(patterns) do
    if name:find(pattern) then
      return true
    end
  end
  return false
end

-- Plays a game, and counts the frames in which the promise applies and those that break it.
-- `fixed` has patterns for the settings to leave alone. `prepare(world, shape)` is optional.
local function judge(new_world, seed, fixed, prepare)
  local shape, place = random_level(maths.random(-seed))
  local game = Game.new(new_world, seed, {
    solid = shape,
    place = place,
    tunable = function(name)
      return not matches_any(name, { "collision.enabled", "mask", "ortho", table.unpack(fixed) })
    end,
  })
  for _, setting in ipairs(game.settings) do
    if
      matches_any(setting.path, { "^collision", "^lens", "%.fov$" }) and game.random(0, 1) < 0.5
    then
      game:retune(setting)
    end
  end
  if prepare then
    prepare(game.world, shape)
  end

  local armed, near = { boom = true, [game.modes[1]] = uses_arm(game.modes[1]) }, sieve(shape)
  local verdict, outgoing = { promised = 0, clipped = {}, hidden = {} }, outgoing_mode(game.world)
  for frame = 1, FRAMES do
    if frame % 40 == 0 and not armed[game.modes[1]] then
      game.world.rig:set_mode "boom"
    end
    local view = game:step()
    local eye, pivot, left = view.position, view.pivot, outgoing(view)
    if view.ortho_size == 0 and (armed[view.mode] or armed[left]) then
      local reach = maths.gap(geometry.near_corners(view)[1], eye)
      local clipped = geometry.clips(near(eye, eye, reach), view)
      local hidden = geometry.blocks(near(eye, pivot, 0), pivot, eye)
      if not (clipped or hidden) then
        verdict.promised = verdict.promised + 1
      elseif geometry.distance(near(pivot, pivot, MARGIN), pivot) >= MARGIN then
        verdict.clipped[#verdict.clipped + 1] = clipped and frame or nil
        verdict.hidden[#verdict.hidden + 1] = hidden and frame or nil
      end
    end
  end
  return verdict
end

describe("no clipping", function()
  local LENIENT = { "pull_in_immediate", "collision.ignore" }

  subjects.each_seeded(it, "the pivot also sees the eye", function(new_world, seed)
    local verdict = judge(new_world, seed, LENIENT, seed % 3 == 0 and cast_through_host or nil)
    assert.is_nil(verdict.clipped[1], "the first frame that clips")
    assert.is_nil(verdict.hidden[1], "the first frame that hides the pivot")
    assert.between(1, FRAMES, verdict.promised)
  end)

  subjects.each_seeded(it, "with an arm that lets things pass", function(new_world, seed)
    local verdict = judge(new_world, seed + 5000, {}, function(world)
      world.rig:set("collision.pull_in_immediate", false)
    end)
    assert.is_nil(verdict.clipped[1], "the first frame that clips")
  end)

  it("is judged by a check that catches a camera which cannot see the level", function()
    local function new_world(options)
      options.modes = { "orbit", table.unpack(options.modes or {}) }
      local world = World.new(options)
      world.subject = { "unused", "" }
      return world
    end
    local verdict = judge(new_world, 1, { "" }, function(world)
      world.mesh:destroy()
      world.rig:set("lens.near", 1)
    end)
    assert.between(10, FRAMES, #verdict.clipped)
    assert.between(10, FRAMES, #verdict.hidden)
  end)
end)
