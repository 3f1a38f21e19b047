local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec, angles = maths.vec, maths.angles

describe("first_person", function()
  local function player(facing)
    return World.new { modes = { "first_person" }, path = World.moving(maths.ZERO, facing) }
  end

  it("looks from the eyes anchor, or else from an offset", function()
    local world = player(angles(90))
    assert.close(vec(0, 0.7, 0), world:step().position)
    world.target:set_anchor("eyes", { 0, 1.6, -0.1 })
    assert.close(vec(0.1, 1.6, 0), world:step().position)
  end)

  it("turns with the look input in the same frame, from the body's facing", function()
    local view = player(angles(90)):step(nil, { look_x = 30, look_y = -20 })
    assert.close(angles(120, -20), view.rotation, 1e-3)
  end)

  it("stops at the aim's pitch limit", function()
    assert.close(85, player():run(1, { input = { look_y = 3 } }).pitch, 1e-2)
  end)

  it("does not move when the body takes over the yaw", function()
    local world = World.new { modes = { "first_person" } }
    world:step(nil, { look_x = 70, look_y = 10 })
    world.target:submit { position = maths.ZERO, rotation = angles(world.rig:take_yaw()) }
    assert.close(angles(70, 10), world:step().rotation, 1e-3)
  end)
end)

describe("onboard", function()
  local body = angles(40, 10, 25)
  local function vehicle(set)
    return World.new { modes = { "onboard" }, set = set, path = World.moving(vec(9, 0, 0), body) }
  end

  it("rides rigidly above the box of a target without a mount", function()
    local world = vehicle()
    world.target:set_size { 2, 1.4, 4 }
    local view = world:run(1)
    assert.close(body * vec(0, 0.9, 0), view.offset)
    assert.close(body, view.rotation, 1e-3)
  end)

  it("adds its offset and rotation to a named mount", function()
    local world = vehicle {
      ["onboard.mount"] = "wheel",
      ["onboard.offset"] = { 0, 0, 1 },
      ["onboard.yaw"] = 5,
      ["onboard.pitch"] = -10,
      ["onboard.roll"] = 15,
    }
    world.target:set_anchor("wheel", { 1, 0, -2 }, angles(90))
    local view = world:run(1)
    assert.close(body * vec(0, 0, -2), view.offset)
    assert.close(body * angles(95, -10, 15), view.rotation, 1e-3)
  end)

  it("looks back", function()
    assert.close(body * angles(180), vehicle():step(nil, { look_back = true }).rotation, 1e-3)
  end)
end)
