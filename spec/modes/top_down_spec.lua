local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

describe("top_down", function()
  local VIEW_HEIGHT = 2 * 60 * math.tan(math.rad(20))

  local function map(set, velocity)
    return World.new {
      modes = { "top_down" },
      set = set,
      path = World.moving(velocity or maths.ZERO),
    }
  end

  it("looks straight down on the target, with -Z up the screen", function()
    local view = map(nil, vec(10, 0, 0)):run(3)
    assert.close(vec(-10 / 10, 60, 0), view.offset)
    assert.close(maths.angles(0, -90), view.rotation, 1e-3)
  end)

  it("pans a view's height each second, along the screen's axes", function()
    local world = map { ["top_down.yaw"] = 90 }
    world:run(1, { input = { move_forward = 1, move_right = 0.5 } })
    assert.close(vec(VIEW_HEIGHT, 60, VIEW_HEIGHT / 2), world:run(3).position, 1e-3)
  end)

  it("pans with the look input while free look is held", function()
    local world = map()
    world:step(nil, { look_x = 20 })
    world:step(nil, { look_y = 10, free_look = true })
    assert.close(vec(0, 60, -VIEW_HEIGHT / 4), world:run(3).position, 1e-3)
  end)

  it("stays where it was panned until it is centred, on a point or on the target", function()
    local world = map(nil, vec(0, 0, -10))
    world:run(1, { input = { move_right = 1 } })
    assert.close(vec(VIEW_HEIGHT, 60, 0), world:run(3).position, 1e-3)
    world.director:emit("center_map", { point = vec(5, 0, 5) })
    assert.close(vec(5, 60, 5), world:run(3).position)
    world.director:emit "center_map"
    assert.close(vec(0, 60, 1), world:run(3).offset)
  end)

  it("zooms within limits, and pans in proportion", function()
    local world = map()
    assert.close(600, world:run(3, { input = { zoom = -1 } }).position.y, 1e-3)
    assert.close(10, world:run(3, { input = { zoom = 1 } }).position.y, 1e-3)
    world:run(1, { input = { move_right = 1 } })
    assert.close(VIEW_HEIGHT / 6, world:run(3).position.x, 1e-3)
  end)

  it("shows the same ground without perspective", function()
    assert.close(VIEW_HEIGHT / 2, map({ ["top_down.orthographic"] = true }):step().ortho_size)
  end)
end)
