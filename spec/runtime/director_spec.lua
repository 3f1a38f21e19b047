-- Which rig is live, and the blends between rigs.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local LINEAR = { ["blend.duration"] = 1, ["blend.curve"] = "linear" }

-- The main rig stands at x = 0.
local function staged(set)
  return World.new { modes = { { "wide", World.fixed(0, 0, 0) } }, set = set }
end

local function add(world, name, x, options)
  options = options or {}
  options.modes = { { name .. "_shot", World.fixed(x, 0, 0) } }
  return world:add_rig(name, options)
end

local function live(world)
  local rig = world:step().rig
  return rig and rig:read().name
end

local function rig_changes(world)
  local changes = {}
  for _, event in ipairs(world.events) do
    if event.name == "rig_changed" then
      table.insert(changes, event.payload.from .. ">" .. event.payload.to)
    end
  end
  return table.concat(changes, " ")
end

describe("the live rig", function()
  it("has the highest priority, whenever it was registered", function()
    local world = staged()
    add(world, "high", 1, { priority = 5 })
    local low = add(world, "low", 2, { priority = -5 })
    assert.equal("high", live(world))
    low:set_priority(6)
    assert.equal("low", live(world))
    assert.equal(2, world:view().position.x)
  end)

  it("is the later registration in a tie", function()
    local world = staged()
    local second = add(world, "second", 1)
    assert.equal("second", live(world))
    world.rig:set_active(false)
    world:step()
    world.rig:set_active(true)
    assert.equal("second", live(world))
    world.rig:register(world.director)
    assert.equal("main", live(world))
    assert.same({ second, world.rig }, world.director:rigs())
  end)

  it("is active, registered and has a mode", function()
    local world = staged()
    local rig = world:add_rig("empty", { modes = {}, priority = 9 })
    assert.equal("main", live(world))
    rig:load_mode "orbit"
    assert.equal("empty", live(world))
    rig:set_active(false)
    assert.equal("main", live(world))
    rig:set_active(true)
    rig:register(nil)
    assert.equal("main", live(world))
  end)

  it("may be none, which holds the last pose", function()
    local world = World.new()
    local before = world:step()
    world.rig:set_active(false)
    assert.is_nil(live(world))
    assert.equal("", world:view().mode)
    assert.same_view(before, world:view())
  end)

  it("can have a mode replaced while it runs", function()
    local world = staged()
    world:step()
    world.rig:load_mode(world:provide { "other", World.fixed(7, 0, 0) }, "wide")
    assert.equal(7, world:step().position.x)
    assert.same({ "wide" }, world.rig:read().modes)
  end)

  it("is announced once for each change", function()
    local world = staged()
    world:run(0.1)
    local rig = add(world, "cutscene", 1)
    world:run(0.1)
    rig:destroy()
    world:run(0.1)
    assert.equal(">main main>cutscene cutscene>main", rig_changes(world))
  end)

  it("can be changed by whoever hears that announcement", function()
    local world = staged()
    world:step()
    world:add_rig("shy", {
      rig = [[return { modes = { "orbit" }, on_event = function(_, frame, name, payload)
        if name == "rig_changed" and payload.to == "shy" then frame.rig:set_active(false) end
      end }]],
    })
    world:run(0.2)
    assert.equal(">main main>shy shy>main", rig_changes(world))
  end)

  it("can be claimed by an idle rig's own rule", function()
    local world = staged()
    world:add_rig("zone", {
      rig = [[return { modes = { "orbit" }, priority = -1, update = function(_, frame)
        frame.rig:set_priority(frame.target.position.x > 5 and 1 or -1)
      end }]],
    })
    assert.equal("main", live(world))
    world.target:submit { position = { 6, 0, 0 } }
    world:step()
    assert.equal("zone", live(world))
  end)

  it("is the only one whose mode runs", function()
    local world = staged()
    world:add_rig("idle", { modes = { { "trap", World.script "error 'ran'" } }, priority = -1 })
    world:run(0.1)
    assert.same({}, world.log)
  end)
end)

describe("a change of rig", function()
  it("blends by the incoming rig's settings", function()
    local world = staged()
    world:step(0)
    local rig = add(world, "next", 8, { set = LINEAR })
    assert.close(2, world:run(0.25).position.x)
    world:run(1)
    rig:set_active(false)
    assert.equal(0, world:step().position.x)
  end)

  it("blends on from a rig that was destroyed", function()
    local world = staged(LINEAR)
    local rig = add(world, "doomed", 8)
    world:step(0)
    rig:destroy()
    assert.close(6, world:run(0.25).position.x)
  end)

  it("blends the rigs' numeric settings and their targets", function()
    local world = staged { ["lens.far"] = 100 }
    world:step(0)
    local other = world.runtime:target_create "other"
    other:submit { position = { 0, 40, 0 } }
    add(world, "next", 0, { set = LINEAR, target = other }):set("lens.far", 500)
    local view = world:run(0.25)
    assert.close(200, view.far_plane)
    assert.close({ 0, 10, 0 }, view.target_position)
  end)

  it("follows the most specific rule, then the last", function()
    local function duration(rules)
      local world = staged()
      world:step(0)
      add(world, "next", 1, { set = LINEAR }):set("blend.rules", rules)
      return 0.5 / world:run(0.5).position.x
    end
    local any, to = { duration = 2 }, { to = "next", duration = 3 }
    local pair = { from = "main", to = "next", duration = 4 }
    local modes = { from = "main.wide", to = "next.next_shot", duration = 5 }
    assert.close(1, duration { { from = "nobody", duration = 9 } })
    assert.close(2, duration { any })
    assert.close(3, duration { to, any })
    assert.close(4, duration { pair, to, any })
    assert.close(5, duration { modes, pair })
    assert.close(6, duration { to, { to = "next", duration = 6 } })
    assert.close(7, duration { { from = "wide", duration = 7 }, any })
  end)
end)

describe("a suspended director", function()
  it("has no live rig, and shows the host's pose", function()
    local world = staged()
    world:step()
    local pose = { position = { 1, 2, 3 }, rotation = maths.angles(30), fov = 25, ortho_size = 0 }
    world.director:suspend(pose)
    assert.is_nil(live(world))
    assert.same_view(pose, world:view())
    assert.equal(">main main>", rig_changes(world))
  end)

  it("holds the last output if it is given none", function()
    local world = World.new { path = World.moving(maths.vec(9, 0, 0)) }
    local before = world:run(0.5)
    world.director:suspend()
    assert.same_view(before, world:run(0.5))
  end)

  it("chooses afresh when it resumes, and blends from the host's pose", function()
    local world = staged()
    world:step()
    world.director:suspend { position = { 20, 0, 0 }, fov = 20 }
    world:step()
    add(world, "late", 4, { set = LINEAR })
    assert.is_nil(live(world))
    world.director:resume()
    local view = world:run(0.25)
    assert.equal("late", view.rig:read().name)
    assert.close({ 16, 30, 0 }, { view.position.x, view.fov, 0 })
  end)
end)

describe("split screen", function()
  it("gives each director its own input, aspect, events and shake", function()
    local world = World.new()
    local second = world.runtime:director_create()
    world:add_rig("second", { director = second, rig = "deathmatch" })
    second:set_aspect(1)
    world:step()
    local before = world:view(second)
    world.director:add_impulse { strength = 1 }
    world.director:emit("killed", { killer = world.target })
    assert.equal("cockpit", world:run(0.2, { input = { switch_mode = true } }).mode)
    local after = world:view(second)
    assert.same({ "chase", 1 }, { after.mode, after.aspect })
    assert.same_view(before, after)
    assert.close(16 / 9, world:view().aspect)
  end)
end)
