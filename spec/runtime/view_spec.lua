-- The director's output: lens, matrices and screen positions.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

local function showing(pose, set)
  return World.new { modes = { { "shot", World.script("return " .. pose) } }, set = set }
end

-- At (1, 2, 3) facing +X, so that right is +Z. At a depth of 10 the view is 40 by 20.
local function facing_x()
  local set = { ["lens.aspect"] = 2, ["lens.near"] = 1, ["lens.far"] = 101 }
  return showing("jib.pose(jib.vec3(1, 2, 3), jib.angles(90), 90)", set)
end

local function transform(m, p)
  local w = m[4] * p.x + m[8] * p.y + m[12] * p.z + m[16]
  local function row(i)
    return (m[i] * p.x + m[i + 4] * p.y + m[i + 8] * p.z + m[i + 12]) / w
  end
  return vec(row(1), row(2), row(3))
end

describe("a view", function()
  it("has matrices that take the world to clip space", function()
    local view = facing_x():step()
    assert.close(vec(10, 5, -10), transform(view.view_matrix, vec(11, 7, 13)))
    assert.close(vec(1, 1, -1), transform(view.projection_matrix, vec(2, 1, -1)))
    assert.close(vec(-0.5, 0, 1), transform(view.projection_matrix, vec(-101, 0, -101)))
  end)

  it("has an orthographic projection for an orthographic pose", function()
    local set = { ["lens.aspect"] = 2, ["lens.near"] = 1, ["lens.far"] = 101 }
    local view = showing("jib.ortho(jib.vec3(0, 0), 5)", set):step()
    assert.close(vec(1, -0.5, 0), transform(view.projection_matrix, vec(10, -2.5, -51)))
  end)

  it("keeps millimetres in its matrix 1,000 km out", function()
    local view = showing("jib.pose(jib.vec3(1e6, 0, 1e6), jib.angles(33, 12))"):step()
    local point = view.position + view.rotation * vec(0.001, 0, -1)
    assert.close(vec(0.001, 0, -1), transform(view.view_matrix, point), 1e-5)
  end)

  it("maps the world to the screen and back", function()
    local world = facing_x()
    world:step()
    assert.close(vec(0.75, 0.25, 10), world.director:world_to_screen { 11, 7, 13 })
    local origin, direction = world.director:screen_to_ray(0.75, 0.25)
    assert.close(vec(2, 1, 2) * (1 / 3), direction)
    assert.close(0, (vec(11, 7, 13) - origin):angle_to(direction), 1e-3)
  end)

  it("has level axes for movement, even straight down", function()
    for _, pitch in ipairs { -40, -90 } do
      local view = showing(("jib.pose(jib.vec3(0, 0), jib.angles(90, %d))"):format(pitch)):step()
      assert.close(vec(1, 0, 0), view.flat_forward)
      assert.close(vec(0, 0, 1), view.flat_right)
    end
  end)

  it("takes what its pose leaves out from the lens settings", function()
    local set = { ["lens.fov"] = 33, ["lens.near"] = 0.5, ["lens.far"] = 70 }
    local view = showing("jib.pose(jib.vec3(0, 0), jib.angles(0)):with { far = 9 }", set):step()
    assert.same({ 33, 0.5, 9 }, { view.fov, view.near_plane, view.far_plane })
  end)

  it("takes the host's aspect over the rig's", function()
    local world = facing_x()
    assert.equal(2, world:step().aspect)
    world.director:set_aspect(1.25)
    assert.equal(1.25, world:step().aspect)
  end)
end)
