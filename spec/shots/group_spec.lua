-- The group modes, in 3D and 2D.
local maths = require "spec.support.maths"
local screen = require "spec.support.screen"
local shots = require "spec.support.shots"

local vec = maths.vec

-- The player at the origin and a friend 24 m to its right, both of radius 1, on a 2:1 screen.
local function pair(mode, set)
  set["lens.aspect"] = 2
  set.members = set.members or { { target = "player", radius = 1 }, { target = "b", radius = 1 } }
  set.pitch = mode == "group" and 0 or nil
  local world = shots.world(mode, set)
  return world, shots.extra(world, "b", { 24, 0, 0 })
end

-- The vertical FOV at which a 2:1 view from `distance` just holds that pair.
local function fov_from(distance)
  local half = math.atan(12 / distance) + math.asin(1 / math.sqrt(144 + distance ^ 2))
  return 2 * math.deg(math.atan(math.tan(half) / 2))
end

describe("group", function()
  it("dollies until the members touch the margin", function()
    -- With half of a slope of 2 to fill, the sides are at 45 degrees.
    local view = pair("group", { fov = 90, margin = 0.5 }):step(0)
    assert.close({ 12, 0, 12 + math.sqrt(2) }, view.position)
    assert.close(90, view.fov)
  end)

  it("zooms from where it stands", function()
    local view = pair("group", { fit = "zoom", distance = 15, margin = 0 }):step(0)
    assert.close({ 12, 0, 15 }, view.position)
    assert.close(fov_from(15), view.fov)
  end)

  it("zooms as far as it may and dollies for the rest, with both", function()
    local set = { fit = "both", distance = 15, margin = 0, max_fov = fov_from(18) }
    local view = pair("group", set):step(0)
    assert.close(18, view.position.z)
    assert.close(fov_from(18), view.fov)
  end)

  it("dollies instead of zooming for a player who wants no change of FOV", function()
    local world, friend = pair("group", { fit = "zoom", fov = 40, ["comfort.fov"] = 0 })
    for x = 1, 100 do
      friend:submit { position = { x, 0, 0 } }
      local view = world:step()
      assert.close(40, view.fov, 1e-9)
      assert.between(-1e-4, math.huge, screen.clearance(view, { x, 0, 0 }, 1))
    end
  end)

  it("stops at its limits", function()
    assert.close(10, pair("group", { max_distance = 10 }):step(0).position.z)
    assert.close(90, pair("group", { min_distance = 90 }):step(0).position.z)
  end)
end)

describe("group_2d", function()
  it("sizes the view so that the members touch the margin", function()
    local view = pair("group_2d", { margin = 0.35 }):step(0)
    assert.close(12, view.position.x)
    assert.close(13 / 2 / 0.65, view.ortho_size)
  end)

  it("stops at its limits", function()
    assert.close(6, pair("group_2d", { max_ortho_size = 6 }):step(0).ortho_size)
    assert.close(60, pair("group_2d", { min_ortho_size = 60 }):step(0).ortho_size)
  end)
end)

for _, case in ipairs { { "group", "dolly" }, { "group", "both" }, { "group_2d" } } do
  local mode, fit = table.unpack(case)

  describe(table.concat(case, " by "), function()
    it("centres on the weighted mean", function()
      local members = { { target = "player", weight = 3 }, { target = "b" }, { target = "nobody" } }
      assert.close(6, pair(mode, { fit = fit, members = members }):step(0).position.x)
    end)

    it("has every member in the frustum in every frame", function()
      local random, members, movers = maths.random(5), {}, {}
      local world = shots.world(mode, { fit = fit, ["lens.max_horizontal_fov"] = 100 })
      for i = 1, 5 do
        members[i] = { target = "m" .. i, weight = random(0.2, 3), radius = random(0, 3) }
        movers[i] = shots.extra(world, "m" .. i, maths.ZERO)
      end
      world.rig:set(mode .. ".members", members)
      local tightest = math.huge
      for frame = 0, 300 do
        local places = {}
        for i, mover in ipairs(movers) do
          local t = frame / 60 * i
          places[i] = vec(40 * math.sin(t), 15 * math.cos(2 * t), 5 * math.sin(3 * t))
          mover:submit { position = places[i] }
        end
        if frame % 50 == 0 then
          world.director:set_aspect(random(0.5, 3.5))
        end
        local view = world:step()
        for i, member in ipairs(members) do
          tightest = math.min(tightest, screen.clearance(view, places[i], member.radius))
        end
      end
      assert.close(0, tightest, 1e-3)
    end)

    it("lets members join and leave without a jump", function()
      local world, friend = pair(mode, { fit = fit, join_time = 1 })
      local together = world:step(0)
      local changes = {
        function()
          friend:destroy()
        end,
        function()
          shots.extra(world, "b", { 24, 0, 0 })
        end,
        function()
          world.rig:set(mode .. ".members", { { target = "b", radius = 1 } })
        end,
        function()
          world.rig:set(mode .. ".members", {})
        end,
      }
      for index, centre in ipairs { 0, 12, 24, 0 } do
        local before = world:view()
        changes[index]()
        local views = world:film(6)
        assert.same_view(before, views[1], 0.01, 0.01)
        -- An eased move of 24 m in a second peaks at 0.6 m a frame.
        assert.between(0, 0.8, maths.greatest_step(views, "position"))
        assert.between(0, 0.3, maths.greatest_step(views, "ortho_size"))
        assert.close(centre, views[#views].position.x, 1e-3)
        if centre == 12 then
          assert.same_view(together, views[#views], 1e-3, 1e-3)
        end
      end
    end)

    it("draws each member, as big as its size makes it unless told", function()
      local world, friend = pair(mode, { fit = fit, members = { { target = "b" } } })
      friend:set_size { 2, 4, 4 }
      local spheres = screen.drawn(world).sphere
      assert.equal(1, #spheres)
      assert.close({ 24, 0, 0 }, spheres[1].a)
      assert.close(3, spheres[1].number)
    end)
  end)
end
