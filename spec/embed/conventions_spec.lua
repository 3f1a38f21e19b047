-- A host's conventions apply to all that crosses the API, and change no camera.
local World = require "spec.support.world"
local engines = require "spec.embed.engines"
local flight = require "spec.embed.flight"
local geometry = require "spec.support.geometry"
local host = require "jib.host"
local maths = require "spec.support.maths"

local vec, lift = maths.vec, maths.lift
local HALF = math.sqrt(0.5)

local function times(matrix, v)
  local result = {}
  for row = 1, 4 do
    result[row] = matrix[row] * v[1] + matrix[row + 4] * v[2] + matrix[row + 8] * v[3]
    result[row] = result[row] + matrix[row + 12] * v[4]
  end
  return result
end

local function in_view_space(view, point)
  return times(view.view_matrix, { point.x, point.y, point.z, 1 })
end

local function projected(view, point)
  local clip = times(view.projection_matrix, in_view_space(view, point))
  return vec(clip[1], clip[2], clip[3]) * (1 / clip[4])
end

local function posed(conventions, body, state)
  local world = World.new {
    config = { conventions = conventions },
    modes = { { "test", World.script(body) } },
    set = { ["lens.near"] = 0.5, ["lens.far"] = 100, ["lens.aspect"] = 2 },
  }
  world.target:submit(state or {})
  return world:step(), world
end

describe("a camera 2 m above and 6 m behind a target that has turned right", function()
  local BODY = [[local target = frame.target
    return jib.pose(target:point(jib.vec3(0, 2, 6)), target.rotation, 90)]]
  -- Each engine's quaternion for a quarter turn to the right, and where things then are.
  local anchors = {
    opengl = { turn = { 0, -HALF, 0, HALF }, eye = { -6, 2, 0 }, ahead = { 1, 0, 0 } },
    godot = { turn = { 0, -HALF, 0, HALF }, eye = { -6, 2, 0 }, ahead = { 1, 0, 0 } },
    unity = { turn = { 0, HALF, 0, HALF }, eye = { -6, 2, 0 }, ahead = { 1, 0, 0 } },
    unreal = { turn = { 0, 0, HALF, HALF }, eye = { 0, -600, 200 }, ahead = { 0, 1, 0 } },
    y_down_2d = { turn = { 0, HALF, 0, HALF }, eye = { -6, -2, 0 }, ahead = { 1, 0, 0 } },
  }
  local rights = { opengl = { 0, 0, 1 }, unity = { 0, 0, -1 }, unreal = { -1, 0, 0 } }
  rights.godot, rights.y_down_2d = rights.opengl, rights.unity

  for preset, anchor in pairs(anchors) do
    it("is where " .. preset .. " has it", function()
      local view = posed(preset, BODY, { rotation = anchor.turn })
      assert.close(anchor.eye, view.position, 1e-3)
      assert.close(anchor.turn, view.rotation)
      assert.close(anchor.ahead, view.flat_forward)
      assert.close(rights[preset], view.flat_right)
    end)
  end

  it("has OpenGL's matrices in Unity, whose view space looks along -Z", function()
    local view = posed("unity", BODY, { rotation = anchors.unity.turn })
    local seen = in_view_space(view, vec(0, 0, 0))
    assert.close({ 0, -2, -6 }, { table.unpack(seen, 1, 3) })
    local frustum = { 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -100.5 / 99.5, -1, 0, 0, -100 / 99.5, 0 }
    for index, entry in ipairs(frustum) do
      assert.close(entry, view.projection_matrix[index], 1e-6)
    end
  end)

  it("has centimetres, a horizontal FOV and a view along +Z in Unreal", function()
    local view = posed("unreal", BODY, { rotation = anchors.unreal.turn })
    local seen = in_view_space(view, vec(0, 0, 0))
    assert.close({ 0, -200, 600 }, { table.unpack(seen, 1, 3) }, 1e-3)
    assert.close(126.8699, view.fov) -- twice the angle whose tangent is 2
    assert.same({ 50, 10000, 1 }, { view.near_plane, view.far_plane, view.projection_matrix[12] })
  end)
end)

describe("a 2D view in pixels with Y down", function()
  it("shows greater y lower on the screen", function()
    local view, world = posed(
      { preset = "y_down_2d", units_per_metre = 32 },
      "return jib.ortho(frame.target.position + jib.vec3(0, 1, 10), 5)",
      { position = { 400, 300, 0 } }
    )
    assert.close({ 400, 268, -320 }, view.position)
    assert.close(160, view.ortho_size)
    assert.close({ 0.75, 1, 320 }, world.director:world_to_screen { 560, 428, 0 })
  end)
end)

describe("conventions that make no space", function()
  it("are refused", function()
    local function create(conventions)
      host.create { conventions = conventions, log = function() end }
    end
    assert.fails("three different axes", create, { right = "+x", up = "-x", forward = "+z" })
    assert.fails("units to the metre", create, { units_per_metre = -1 })
  end)
end)

describe("the flight", function()
  local expected

  setup(function()
    expected = flight.fly(engines[1])
  end)

  it("meets its ceiling", function()
    assert.is_true(
      expected[20].arm_length < flight.fly(engines[1], { open_sky = true })[20].arm_length - 1
    )
  end)

  local function check(engine, views)
    local metres = 1e-4 * engine.units
    for frame, view in ipairs(views) do
      local own, note = expected[frame], "frame " .. frame
      assert.same_view({
        position = engine:point(own.position) + view.origin,
        rotation = engine:rotation(own.rotation),
        fov = engine:fov(own.fov, flight.ASPECT),
        ortho_size = 0,
      }, view, metres, 1e-3, note)
      assert.close(engine:point(own.pivot) + view.origin, view.pivot, metres, note)
      assert.close(engine:point(own.target_position) + view.origin, view.target_position, metres)
      assert.close(engine:direction(own.flat_forward), view.flat_forward, 1e-5, note)
      assert.close(engine:direction(own.flat_right), view.flat_right, 1e-5, note)
      for _, length in ipairs { "arm_length", "clearance", "near_plane", "far_plane" } do
        assert.close(own[length] * engine.units, view[length], metres, note .. " " .. length)
      end
    end
  end

  for _, engine in ipairs(engines) do
    it("is the same in " .. engine.name .. ", with or without shifts of the origin", function()
      check(engine, flight.fly(engine))
      check(engine, flight.fly(engine, { shift = vec(1e6, -3e5, 2e6) }))
    end)
  end
end)

for _, engine in ipairs(engines) do
  describe("in " .. engine.name, function()
    local metres = 1e-4 * engine.units
    local EYE, TURN = vec(3, 4, 5), maths.angles(30, -20, 10)
    local lenses = {
      perspective = "return jib.pose(jib.vec3(3, 4, 5), jib.angles(30, -20, 10), 90)",
      orthographic = "return jib.ortho(jib.vec3(3, 4, 5), 8, jib.angles(30, -20, 10))",
    }
    local function before_eye(right, up, depth)
      return engine:point(EYE + TURN * vec(right, up, -depth))
    end

    for lens, body in pairs(lenses) do
      it("the matrices and the screen agree for a view that is " .. lens, function()
        local view, world = posed(engine.conventions, body)
        -- 8 m away, either lens shows 8 m upwards and 16 m to the right.
        local point = before_eye(8, 2, 8)
        local clip = projected(view, point)
        assert.close({ 0.5, 0.25, 0 }, { clip.x, clip.y, 0 })
        assert.close(engine.depth[1], projected(view, before_eye(0, 0, 0.5)).z)
        assert.close(engine.depth[2], projected(view, before_eye(0, 0, 100)).z)
        assert.close(
          { 0.75, 0.375, 8 * engine.units },
          world.director:world_to_screen(point),
          metres
        )
        assert.close(
          -2 * engine.units,
          world.director:world_to_screen(before_eye(0, 0, -2)).z,
          metres
        )

        local origin, direction = world.director:screen_to_ray(0.75, 0.375)
        local start = lens == "perspective" and before_eye(0, 0, 0) or before_eye(8, 2, 0)
        assert.close(start, origin, metres)
        assert.close((point - start):normalized(), direction)
      end)
    end

    it("the flat axes stay level and true when the camera looks straight down", function()
      local view = posed(engine.conventions, "return jib.pose(jib.vec3(0, 9), jib.angles(90, -90))")
      assert.close(engine:direction(vec(1, 0, 0)), view.flat_forward)
      assert.close(engine:direction(vec(0, 0, 1)), view.flat_right)
    end)

    it(
      "a script sees a target in its own terms, and the host reads it back in the host's",
      function()
        local state = {
          position = engine:point(vec(1, 2, 3)),
          rotation = engine:rotation(TURN),
          velocity = engine:point(vec(4, 5, 6)),
          acceleration = engine:point(vec(7, 8, 9)),
        }
        local _, world = posed(
          engine.conventions,
          [[local t = frame.target
        jib.values.seen = { { t.velocity:unpack() }, { t.acceleration:unpack() },
          { t.size:unpack() }, { t.rotation:angles() } }
        return jib.ortho(t.position, 1)]],
          state
        )
        local size = engine:point(vec(1, 2, 4))
        world.target:set_size(size)
        world:step(0)
        local seen = world.runtime:get_value "seen"
        for index, wanted in ipairs { { 4, 5, 6 }, { 7, 8, 9 }, { 1, 2, 4 }, { 30, -20, 10 } } do
          assert.close(wanted, seen[index])
        end
        for field, given in pairs(state) do
          assert.close(given, world.target:read()[field], field == "rotation" and 1e-4 or metres)
        end
        assert.close(state.rotation, world.rig:aim())
        local extents = vec(math.abs(size.x), math.abs(size.y), math.abs(size.z))
        assert.close(extents, world.target:get_size(), metres)
      end
    )

    it("points and rotations are converted in values, events and host functions", function()
      local world = World.new {
        config = { conventions = engine.conventions },
        modes = {
          {
            "relay",
            World.script(
              "return jib.ortho(jib.vec3(0, 0), 1)",
              [[on_event = function(_, _, name, sent)
                if name ~= "go" then return end
                local point = sent.point + jib.values.point + jib.call("echo", jib.vec3(0, 0, 4))
                jib.emit("done", { point = point, turn = sent.turn * jib.angles(0, 0, 10) })
              end]]
            ),
          },
        },
      }
      local heard
      world.runtime:set_function("echo", function(point)
        heard = point
        return point
      end)
      world.runtime:set_value("point", engine:point(vec(0, 2, 0)))
      local turn = engine:rotation(maths.angles(30, -20))
      world.director:emit("go", { point = engine:point(vec(1, 0, 0)), turn = turn })
      world:step()
      local done = world.events[#world.events]
      assert.equal("done", done.name)
      assert.close(engine:point(vec(0, 0, 4)), heard, metres)
      assert.close(engine:point(vec(1, 2, 4)), done.payload.point, metres)
      assert.close(engine:rotation(TURN), done.payload.turn)
    end)

    it("meshes and the host's own physics stop a camera at the same place", function()
      local function arm(add_wall)
        local world = World.new {
          config = { conventions = engine.conventions },
          modes = { { "behind", World.fixed(0, 0, 6) } },
          set = { ["collision.enabled"] = true, ["collision.probe_radius"] = 0.5 },
        }
        add_wall(world.runtime)
        assert.close(engine:point(vec(0, 0, 3.5)), world:step().position, 20 * metres)
        return world.runtime
      end
      local back = engine:direction(vec(0, 0, 1))
      local runtime = arm(function(runtime)
        runtime:mesh_create { vertices = engine:shape(geometry.wall(4)) }
      end)
      arm(function(physics)
        physics:set_caster(function(sweep)
          local gap = 4 * engine.units - sweep.radius - back:dot(sweep.origin)
          local closing = back:dot(sweep.direction)
          return gap < closing * sweep.length and { distance = gap / closing, normal = -back }
            or nil
        end)
      end)

      local units = engine.units
      local hit = runtime:cast { direction = back, length = 9 * units, radius = units }
      assert.close(3 * units, hit.distance, metres)
      assert.close(-back, lift(hit.normal))
    end)
  end)
end
