-- Changing mode, from the host, the button and scripts, and the events that prompt it.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local function modes_after(world, actions)
  local seen = {}
  for index, action in ipairs(actions) do
    action(world.rig)
    seen[index] = world:step().mode
  end
  return table.concat(seen, " ")
end

local function next_mode(rig)
  rig:next_mode()
end

local function back(rig)
  rig:back()
end

describe("the host", function()
  it("starts in the first mode and cycles round", function()
    local world = World.new()
    assert.equal("chase", world:step().mode)
    assert.equal("cockpit orbit chase", modes_after(world, { next_mode, next_mode, next_mode }))
  end)

  it("cycles past a mode that is out of the cycle, but can ask for it", function()
    local rig = "return { modes = { 'chase', { script = 'cockpit', cycle = false }, 'orbit' } }"
    local world = World.new { rig = rig }
    world:step()
    assert.equal("orbit chase", modes_after(world, { next_mode, next_mode }))
    assert.same({ true, false }, { world.rig:cycles_to "orbit", world.rig:cycles_to "cockpit" })
    world.rig:set_mode "cockpit"
    assert.equal("cockpit", world:step().mode)
  end)

  it("has its requests wait for the next update, where the last wins", function()
    local world = World.new()
    world:step()
    world.events = {}
    world.rig:set_mode "cockpit"
    world.rig:set_mode "orbit"
    assert.equal("chase", world:view().mode)
    assert.equal("orbit", world:step().mode)
    assert.equal("orbit", world.rig:read().mode)
    assert.equal(1, #world.events)
    assert.equal("mode_changed", world.events[1].name)
    assert.same({ from = "chase", to = "orbit" }, world.events[1].payload)
  end)

  it("goes back through the modes that it came by", function()
    local world = World.new()
    world:step()
    local seen = modes_after(world, { next_mode, next_mode, back, back, back })
    assert.equal("cockpit orbit cockpit chase chase", seen)
  end)

  it("is offered the nearest name for a mode that is not there", function()
    local rig = World.new().rig
    assert.fails("orbit", rig.set_mode, rig, "orbti")
  end)

  it("changes nothing by asking for the current mode, unlike a restart", function()
    local world = World.new { path = World.moving(maths.vec(0, 0, -10)) }
    world:run(4)
    world.rig:set_mode "chase"
    assert.close(8, world:step().offset.z)
    world.rig:restart()
    assert.close(6, world:step().offset.z)
  end)

  it("passes arguments to activate", function()
    local shot = World.script(
      "return jib.pose(self.at, jib.angles(0))",
      "activate = function(self, _, args) self.at = args.at end"
    )
    local world = World.new { modes = { "chase", { "shot", shot } } }
    for x = 1, 2 do
      world.rig:set_mode("shot", { args = { at = maths.vec(x, 2, 3) } })
      assert.close({ x, 2, 3 }, world:step().position)
    end
  end)

  it("gets the start mode, settled, by setting the target", function()
    local world = World.new()
    world.rig:set_mode "orbit"
    world:step()
    local other = world.runtime:target_create "other"
    other:submit { position = { 100, 0, 0 } }
    world.rig:set_target(other)
    local view = world:step()
    assert.equal("chase", view.mode)
    assert.close({ 100, 2, 6 }, view.position)
  end)
end)

describe("the switch button", function()
  it("cycles once for each press, however long", function()
    local world = World.new()
    assert.equal("cockpit", world:run(0.5, { input = { switch_mode = true } }).mode)
    world:step()
    assert.equal("orbit", world:run(0.5, { input = { switch_mode = true } }).mode)
  end)

  it("counts a press that is over before the update", function()
    local world = World.new()
    world:step()
    world.director:submit { switch_mode = true }
    assert.equal("cockpit", world:step().mode)
  end)
end)

describe("a script", function()
  it("switches with a blend and arguments, from the next frame", function()
    local world = World.new {
      modes = {
        {
          "a",
          World.fixed(
            0,
            0,
            0,
            [[activate = function(_, frame)
          frame.rig:set_mode("b", { blend = 2, curve = "linear", args = { x = 8 } })
        end]]
          ),
        },
        {
          "b",
          World.fixed("self.x", 0, 0, "activate = function(self, _, args) self.x = args.x end"),
        },
      },
    }
    assert.equal("a", world:step(0).mode)
    assert.close(2, world:run(0.5).position.x)
  end)

  it("has no say while it blends out", function()
    local clingy = World.fixed(0, 0, "frame.rig:set_mode 'clingy' or 0")
    local world = World.new { modes = { { "clingy", clingy }, "orbit" } }
    world:step()
    world.rig:set_mode("orbit", { blend = 1 })
    assert.equal("orbit", world:run(0.5).mode)
  end)

  it("holds rules in a rig file's update", function()
    local world = World.new {
      rig = [[return {
        modes = { "orbit", "chase" },
        update = function(_, frame)
          frame.rig:set_mode(frame.target.speed > 5 and "chase" or "orbit")
        end,
      }]],
      path = function(t)
        return maths.vec(0, 0, -5 * t * t)
      end,
    }
    assert.equal("orbit", world:run(0.4).mode)
    assert.equal("chase", world:run(0.2).mode)
  end)

  it("hears the host's event once, with its vectors and targets", function()
    local listener = World.fixed(
      0,
      0,
      0,
      [[on_event = function(_, _, name, payload)
      if name == "hit" then
        jib.emit("heard", { sum = payload.at + payload.by.position, by = payload.by })
      end
    end]]
    )
    local world = World.new { modes = { { "listener", listener } } }
    local boss = world.runtime:target_create "boss"
    boss:submit { position = { 10, 20, 30 } }
    world:step()
    world.events = {}
    world.runtime:emit("hit", { at = maths.vec(1, 2, 3), by = boss })
    world:run(0.1)
    assert.equal(1, #world.events)
    assert.same({ sum = { x = 11, y = 22, z = 33 }, by = boss }, world.events[1].payload)
    assert.equal(world.rig, world.events[1].rig)
  end)

  it("hears another script's event in the next frame", function()
    local world = World.new {
      rig = [[return { modes = { "shout.lua", "orbit" }, on_event = function(_, frame, name)
        if name == "cut" then frame.rig:next_mode() end
      end }]],
      files = { ["shout.lua"] = World.fixed(0, 0, 0, "activate = function() jib.emit 'cut' end") },
    }
    assert.equal("shout", world:step().mode)
    assert.equal("orbit", world:run(0.05).mode)
  end)
end)
