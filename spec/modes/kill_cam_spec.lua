-- The kill-cam and the rig file that starts it.
local World = require "spec.support.world"

describe("kill_cam", function()
  local world, killer

  before_each(function()
    world = World.new { rig = "deathmatch" }
    killer = world.runtime:target_create "sniper"
    killer:submit { position = { 30, 8, 10 } }
    world.rig:set_mode "orbit"
    world:run(1)
    world.runtime:emit("killed", { killer = killer })
  end)

  it("watches the killer from behind the victim", function()
    world:run(1)
    killer:submit { position = { 28, 8, 14 } }
    assert.equal("kill_cam", world:step().mode)
    local shown = world.director:world_to_screen { 28, 8, 14 }
    assert.close({ 0.5, 0.5, 0 }, { shown.x, shown.y, 0 })
    assert.between(1, 10, world.director:world_to_screen({ 0, 0, 0 }).z)
  end)

  it("goes back, once, after three seconds", function()
    assert.equal("kill_cam", world:run(2.95).mode)
    assert.equal("orbit", world:run(0.15).mode)
    assert.equal("orbit", world:run(2).mode)
  end)

  it("starts its time again at a second kill, and still goes back", function()
    world:run(2)
    world.runtime:emit("killed", { killer = killer })
    assert.equal("kill_cam", world:run(2.9).mode)
    assert.equal("orbit", world:run(1).mode)
  end)

  it("leaves alone a player who has already switched away", function()
    world:run(2.8)
    world.rig:set_mode "cockpit"
    assert.equal("cockpit", world:run(1).mode)
  end)

  it("outlives the killer", function()
    local before = world:run(1)
    killer:destroy()
    assert.same_view(before, world:run(1))
  end)
end)
