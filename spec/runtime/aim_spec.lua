-- The aim coupler.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local angles = maths.angles

local function aiming(set)
  local eyes = World.script "return jib.pose(frame.target.position, frame.rig.aim)"
  local world = World.new { modes = { { "eyes", eyes } }, set = set }
  world:step(0)
  return world
end

describe("the aim", function()
  it("gathers yaw and pitch from look input, for the host and for scripts", function()
    local world = aiming { ["aim.sensitivity"] = 2 }
    local view = world:run(0.5, { input = { look_x = 4, look_y = 0.5 } })
    assert.close(angles(240, 30), world.rig:aim(), 1e-3)
    assert.close(angles(240, 30), view.rotation, 1e-3)
  end)

  it("clamps pitch, and comes straight back from the limit", function()
    local world = aiming { ["aim.min_pitch"] = -30, ["aim.max_pitch"] = 50 }
    assert.close(50, world:step(nil, { look_y = 500 }).pitch, 1e-3)
    assert.close(49, world:step(nil, { look_y = -1 }).pitch, 1e-3)
    assert.close(-30, world:step(nil, { look_y = -500 }).pitch, 1e-3)
  end)

  it("rides on its target", function()
    local world = aiming()
    world:step(nil, { look_x = 20, look_y = 10 })
    world.target:submit { rotation = angles(90) }
    assert.close(angles(110, 10), world:step().rotation, 1e-3)
  end)

  it("hands its yaw to the body and stays put, however late the body turns", function()
    for late = 0, 3 do
      local world = aiming()
      world:step(nil, { look_x = 70, look_y = 10 })
      assert.close(70, world.rig:take_yaw())
      for _ = 1, late do
        assert.close(angles(70, 10), world:step().rotation, 1e-3)
        assert.close(0, world.rig:take_yaw())
      end
      world.target:submit { rotation = angles(70) }
      assert.close(angles(70, 10), world:step().rotation, 1e-3)
      assert.close(0, world.rig:take_yaw())
    end
  end)

  it("turns a body evenly through whole circles", function()
    local world, body = aiming(), 0
    for frame = 1, 100 do
      world.target:submit { rotation = angles(body) }
      assert.close(angles(9 * frame), world:step(nil, { look_x = 9 }).rotation, 0.01)
      body = body + world.rig:take_yaw()
    end
    assert.close(900, body, 0.01)
  end)

  it("faces forwards after a teleport, and stays as it is through a warp", function()
    local world = aiming()
    world:step(nil, { look_x = 70, look_y = 10 })
    world.target:warp { 9, 0, 0 }
    assert.close(angles(70, 10), world:step().rotation, 1e-3)
    world.rig:take_yaw()
    world.target:teleport()
    assert.close(maths.IDENTITY, world:step().rotation)
  end)

  it("faces forwards after a teleport that came while its rig was idle", function()
    local world = aiming()
    world:step(nil, { look_x = 70, look_y = 10 })
    world.director:suspend()
    world.target:teleport()
    world:step()
    assert.close(maths.IDENTITY, world.rig:aim())
  end)

  it("needs neither input nor a target", function()
    local world = World.new { modes = { "orbit" } }
    world.rig:set_target(nil)
    world.runtime:update(0.1)
    assert.close(maths.IDENTITY, world.rig:aim())
    assert.equal(0, world.rig:take_yaw())
  end)

  it("turns only while its rig is live", function()
    local world = aiming()
    world:add_rig("menu", { priority = 1 })
    world:step(nil, { look_x = 40 })
    assert.close(maths.IDENTITY, world.rig:aim())
  end)

  it("can be pointed by a script", function()
    local world = World.new {
      rig = "return { modes = { 'orbit' }, update = function(_, f) f.rig:set_aim(25, -5) end }",
    }
    world:run(0.1)
    assert.close(angles(25, -5), world.rig:aim(), 1e-3)
  end)
end)
