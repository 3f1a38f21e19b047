-- Sequences and zones: rules in rig files.
local World = require "spec.support.world"
local maths = require "spec.support.maths"
local screen = require "spec.support.screen"
local shots = require "spec.support.shots"

local heard, vec = shots.heard, maths.vec

-- Three modes, told apart by the eye's x.
local FILES = {
  ["play.lua"] = World.fixed(0, 0, 5),
  ["a.lua"] = World.fixed(10, 0, 5),
  ["b.lua"] = World.fixed(20, 0, 5),
}

local function source(bodies, members)
  local text = [[local jib = require "jib" return require("jib.sequence").attach({ %s
    modes = { "play.lua", "a.lua", "b.lua" }, blend = { curve = "linear" } }, { %s })]]
  return text:format(members or "", bodies)
end

local function directing(bodies, members)
  local world = World.new { rig = source(bodies, members), files = FILES }
  world:step(0)
  return world
end

local function save(world, bodies)
  world.runtime:provide_file("main.lua", source(bodies))
  for _ = 1, 3 do
    world.runtime:reload(1)
  end
end

-- The mode two frames after an event: one to hear it, and one for the switch.
local function after(world, event, payload)
  world.runtime:emit(event, payload)
  world:step()
  return world:step().mode
end

local SCENE = [[scene = function(shot)
  shot:skip_on "skip"
  shot:cut "a"
  shot:wait(1)
  shot:blend("b", 2)
  shot:wait(3)
  jib.emit "door_opens"
  shot:wait_for "done"
  shot:return_to_play(1)
end,]]

describe("a sequence", function()
  it("cuts, blends, waits and returns to play", function()
    local world = directing(SCENE)
    assert.equal("play", world:run(1).mode)
    world.runtime:emit "scene"
    world:step()
    assert.close(10, world:run(1).position.x)
    assert.close(15, world:run(1).position.x)
    assert.close(20, world:run(60, { hz = 5 }).position.x)
    world.runtime:emit "done"
    world:step()
    assert.close(15, world:run(0.25).position.x)
    assert.close(0, world:run(0.75).position.x)
    assert.same({ { name = "scene" } }, heard(world, "sequence_started"))
    assert.same({ { name = "scene", skipped = false } }, heard(world, "sequence_ended"))
  end)

  it("does not drift, however frames divide its waits", function()
    for _, hz in ipairs { 24, 60, 144 } do
      local world = directing [[start = function(shot)
        for _ = 1, 50 do shot:wait(0.11) end
        jib.values.ended = shot.frame.time
      end]]
      world:run(6, { hz = hz })
      assert.close(5.5, world.runtime:get_value "ended", 1e-6)
    end
  end)

  it("adds up waits that are shorter than a frame", function()
    local world = directing [[start = function(shot)
      for _ = 1, 100 do shot:wait(0.01) end
      jib.values.ended = shot.frame.time
    end]]
    world:run(4, { hz = 30 })
    assert.close(1, world.runtime:get_value "ended", 1e-6)
  end)

  it("shows a shot for the frame that a wait of 0 lasts", function()
    local world = directing 'scene = function(shot) shot:cut "a" shot:wait(0) shot:cut "b" end'
    assert.equal("a", after(world, "scene"))
    assert.equal("b", world:step().mode)
  end)

  it("returns to the mode that the player has chosen in a pause", function()
    local world = directing(SCENE)
    for _, mode in ipairs { "play", "b" } do
      world.rig:set_mode(mode)
      for _, event in ipairs { "scene", "skip", "nothing" } do
        world.runtime:emit(event)
        world:step(0)
      end
      assert.equal(mode, world:view().mode)
    end
  end)

  it("waits in full after a loop that took a frame at a time", function()
    for _, pause in ipairs { "shot:wait(0)", "coroutine.yield()" } do
      local world = directing(([[start = function(shot)
        while shot.frame.time < 2.999 do %s end
        shot:wait(2)
        jib.values.ended = shot.frame.time
      end]]):format(pause))
      world:run(6)
      assert.close(5, world.runtime:get_value "ended", 1e-6)
    end
  end)

  it("starts a mode's move again when it first shows it, or on request", function()
    local world = directing [[scene = function(shot)
      shot:blend("rail", 1) shot:wait_for "rail_ended"
      shot:cut "rail" shot:wait(3)
      shot:cut("rail", { restart = true }) shot:wait_for "rail_ended"
      shot:return_to_play(60)
    end]]
    world.rig:load_mode "rail"
    world.rig:set("rail.drive", "speed")
    world.rig:set("rail.speed", 40)
    for showing = 1, 2 do -- the second begins during the blend home
      after(world, "scene")
      assert.equal("play", world:run(8).mode)
      assert.equal(2 * showing, #heard(world, "rail_ended"))
    end
  end)

  it("blends from a shot that it has only just cut to", function()
    local world = directing [[start = function(shot) shot:cut "a" shot:blend("b", 1) end]]
    assert.close(10, world:step().position.x)
    assert.close(15, world:run(0.5).position.x)
  end)

  it("waits through a pause, unless its rig is on the real clock", function()
    for clock, mode in pairs { game = "play", real = "a" } do
      local body = [[start = function(shot) shot:wait(1) shot:cut "a" end]]
      local world = directing(body, ("clock = %q,"):format(clock))
      world:step(0, nil, 1.5)
      assert.equal(mode, world:step(0, nil, 0.1).mode)
    end
  end)

  it("gets payloads, the event that came, and nil from a timeout", function()
    local world = directing [[scene = function(shot, given)
      local name, payload = shot:wait_for { "left", "right" }
      local late = shot:wait_for("never", 0.5)
      local x = shot:wait_until(function(frame) return frame.target.telemetry.x end)
      jib.values.got = { given, name, payload, late == nil, x }
    end]]
    after(world, "scene", 1)
    after(world, "other", 2)
    after(world, "right", 3)
    world:run(1)
    assert.is_nil(world.runtime:get_value "got")
    world.target:set_telemetry("x", 4)
    world:step()
    assert.same({ 1, "right", 3, true, 4 }, world.runtime:get_value "got")
  end)

  it("skips to its end with a cut, and still does what it would have done", function()
    local world = directing(SCENE)
    after(world, "scene")
    assert.equal("play", after(world, "skip"))
    assert.close(0, world:view().position.x)
    assert.equal(1, #heard(world, "door_opens"))
    assert.same({ { name = "scene", skipped = true } }, heard(world, "sequence_ended"))
  end)

  it("can be skipped out of an endless loop, but only if it allows", function()
    local loop = [[scene = function(shot, skip)
      shot:skip_on(skip)
      while true do shot:cut "a" shot:wait(1) end
    end]]
    for event, mode in pairs { skip = "play", other = "a" } do
      local world = directing(loop)
      after(world, "scene", event)
      assert.equal(mode, after(world, "skip"))
    end
  end)

  it("gives way to another, which returns to the mode before both", function()
    local world = directing(SCENE .. [[urgent = function(shot)
      shot:cut "b" shot:wait(1) shot:return_to_play(0)
    end]])
    after(world, "scene")
    assert.equal("b", after(world, "urgent"))
    assert.equal("play", world:run(5).mode)
    assert.same({}, heard(world, "door_opens"))
  end)

  it("returns to play when it starts in the frame that another ends", function()
    local world = directing(SCENE .. [[next = function(shot)
      shot:cut "b" shot:wait(1) shot:return_to_play(0)
    end]])
    after(world, "scene")
    world.runtime:emit "skip"
    assert.equal("b", after(world, "next"))
    assert.equal("play", world:run(2).mode)
  end)

  it("returns to the mode that the player has chosen since another failed", function()
    local world = directing(SCENE .. "broken = function() error 'oops' end")
    world.tolerant = true
    after(world, "broken")
    world.rig:set_mode "b"
    assert.equal("a", after(world, "scene"))
    assert.equal("b", after(world, "skip"))
  end)

  it("ignores its own event while it runs, and not afterwards", function()
    local world = directing(SCENE)
    after(world, "scene")
    world:run(2)
    assert.equal("b", after(world, "scene"))
    after(world, "skip")
    assert.equal("a", after(world, "scene"))
  end)

  it("is a state machine when each returns the next", function()
    local world = directing [[
      start = function(shot) shot:cut "play" shot:wait_for "alarm" return "alert", 2 end,
      alert = function(shot, seconds)
        shot:cut "a"
        return shot:wait_for("seen", seconds) and "fight" or "start"
      end,
      fight = function(shot) shot:cut "b" shot:wait_for "won" return "start" end]]
    assert.equal("play", after(world, "seen"))
    assert.equal("a", after(world, "alarm"))
    assert.equal("a", world:run(1.9).mode)
    assert.equal("play", world:run(0.2).mode)
    after(world, "alarm")
    assert.equal("b", after(world, "seen"))
    assert.equal("play", after(world, "won"))
  end)

  it("leaves the rig file its own hooks", function()
    local hook = "on_event = function(_, _, name) jib.values[name] = true end,"
    local world = directing(SCENE, hook)
    assert.equal("a", after(world, "scene"))
    assert.is_true(world.runtime:get_value "scene")
  end)

  it("restarts with the new code on a reload, and still knows the way home", function()
    local world = directing(SCENE)
    after(world, "scene", "a")
    assert.equal("b", world:run(2).mode)
    save(
      world,
      "scene = function(shot, mode) shot:cut(mode) shot:wait(1) shot:return_to_play() end"
    )
    assert.equal("a", world:run(0.9).mode)
    assert.equal("play", world:run(0.2).mode)
  end)

  it("returns to play if a save breaks it while it runs", function()
    local world = directing(SCENE)
    world.tolerant = true
    after(world, "scene")
    save(world, (SCENE:gsub('cut "a"', 'cut "c"')))
    assert.equal("play", world:run(0.1).mode)
    assert.contains("has no mode 'c'", world:logged("error")[1])
    save(world, SCENE)
    assert.equal("a", world:run(0.1).mode)
    assert.equal("play", after(world, "skip"))
  end)

  it("still knows the way home when a save mends its runaway", function()
    local world = directing 'scene = function(shot) shot:cut "b" shot:wait(1) while true do end end'
    world.tolerant = true
    after(world, "scene")
    assert.equal("b", world:run(2).mode)
    save(world, SCENE)
    assert.equal("a", world:run(0.1).mode)
    assert.equal("play", after(world, "skip"))
  end)

  it("stays finished on a reload, and ends if it was deleted", function()
    local world = directing(SCENE)
    after(world, "scene")
    save(world, "")
    assert.equal("play", world:run(0.1).mode)
    save(world, SCENE)
    assert.equal("play", world:run(0.1).mode)
  end)

  it("gives args to a cut and to a blend in the same form, with lists for vectors", function()
    for _, call in ipairs { "cut('fixed', %s)", "blend('fixed', 0.1, %s)" } do
      local body = "scene = function(shot) shot:"
        .. call:format "{ args = { position = { 1, 2, 3 } } }"
      local world = directing(body .. " end")
      world.rig:load_mode "fixed"
      after(world, "scene")
      assert.close({ 1, 2, 3 }, world:run(1).position)
    end
  end)

  it("returns to a mode with its args, and leaves no trace for `back`", function()
    local world = directing(SCENE)
    world.rig:load_mode "fixed"
    world.rig:set_mode("fixed", { args = { position = vec(1, 2, 3) } })
    world:step()
    after(world, "scene")
    assert.equal("b", world:run(2).mode)
    after(world, "skip")
    assert.close({ 1, 2, 3 }, world:view().position)
    world.rig:back()
    assert.equal("play", world:step().mode)
  end)

  it("is blamed once, at its own line, for a loop that never waits", function()
    for _, loop in ipairs { "while true do end", "while true do shot:cut 'a' end" } do
      local world = directing("scene = function(shot)\n" .. loop .. "\nend")
      world.tolerant = true
      after(world, "scene")
      world:run(0.2)
      assert.equal(1, #world:logged "error")
      assert.contains("main.lua:3: the script ran past", world:logged("error")[1])
    end
  end)

  it("returns to play if it only ran out of time, which is forgiven", function()
    local world = directing [[scene = function(shot)
      shot:cut "a" shot:wait(0.1)
      local long = ("1"):rep(32000) while true do tonumber(long) end
    end]]
    world.tolerant = true
    assert.equal("a", after(world, "scene"))
    assert.equal("play", world:run(0.3).mode)
    assert.equal(1, #world:logged "error")
    assert.contains("main.lua:4: the script ran past the time", world:logged("error")[1])
  end)

  it("is not blamed for a later error, once its own has been caught", function()
    local world = directing [[scene = function()
      coroutine.resume(coroutine.create(function() error("caught", 0) end))
      error("later", 0)
    end]]
    world.tolerant = true
    after(world, "scene")
    assert.contains("main.lua:4: later", world:logged("error")[1])
  end)

  it("returns to play after an error, names the line, and runs again once mended", function()
    local mistakes = {
      ["error 'oops'"] = "main.lua:2: oops",
      ["shot:cut 'c'"] = "main.lua:2: rig 'main' has no mode 'c'",
      ["shot:wait 'done'"] = "main.lua:2: expected a number of seconds",
      ["return 'sene'"] = "main.lua:2: 'scene' returned 'sene', which is not a sequence; "
        .. "there are: scene",
      ["\nerror('oops', 0)"] = "main.lua:3: oops",
      ["\nerror {}"] = "main.lua:3: a table was raised",
      ["shot:cut 'b' shot:blend('c', 1)"] = "main.lua:2: rig 'main' has no mode 'c'",
      ["shot:cut('a', { position = 1 })"] = "main.lua:2: unknown option 'position'",
      ["shot:blend('a', 1, { position = 1 })"] = "main.lua:2: unknown option 'position'",
      ["shot:cut('a', 1)"] = "main.lua:2: expected a table of options",
      ["shot:wait_until(true)"] = "main.lua:2: expected a test",
      ["shot:wait_until(function() error 'oops' end)"] = "main.lua:2: oops",
      ["shot:wait_for(1)"] = "main.lua:2: expected an event's name",
      ["shot.wait(1)"] = "main.lua:2: call it with a colon: shot:wait(",
      ["shot.return_to_play()"] = "main.lua:2: call it with a colon",
    }
    for mistake, message in pairs(mistakes) do
      local world =
        directing("scene = function(shot) shot:cut 'b' shot:wait(1) " .. mistake .. " end")
      world.tolerant = true
      after(world, "scene")
      assert.equal("play", world:run(2).mode)
      assert.equal(1, #world:logged "error")
      assert.contains(message, world:logged("error")[1])
      save(world, SCENE)
      assert.equal("a", world:run(0.5).mode)
    end
  end)
end)

describe("zones", function()
  local ZONED = [[return { modes = { "a.lua", "b.lua" }, priority = -1,
    update = require("jib.zones").rule { %s } }]]

  local function zoned(list)
    local world = World.new { modes = { "play.lua" }, files = FILES }
    return world, world:add_rig("zoned", { rig = ZONED:format(list) })
  end

  local function at(world, x, y, z)
    world.target:submit { position = vec(x, y, z) }
    world:step()
    return world:step().mode
  end

  it("raise the rig inside, and let go only beyond the margin", function()
    local world, rig = zoned "{ center = { 10, 0, 0 }, size = { 4, 2, 6 }, priority = 7 }"
    assert.equal("play", at(world, 7.9, 0, 0))
    assert.equal("a", at(world, 8.1, 0.9, 2.9))
    assert.equal(7, rig:read().priority)
    assert.equal("a", at(world, 7.6, 0, 0))
    assert.equal("play", at(world, 7.4, 0, 0))
    assert.equal(-1, rig:read().priority)
    assert.equal("play", at(world, 10, 1.1, 0))
  end)

  it("may be spheres, turned boxes, or rectangles of any depth", function()
    local shapes = {
      ["radius = 5"] = { { 3, 3.9, 0 }, { 4, 4, 0 } },
      ["size = { 1, 1, 20 }, yaw = 45"] = { { 5, 0, -5 }, { 5, 0, 5 } },
      ["size = { 2, 2 }"] = { { 0, 0, 99 }, { 0, 2, 0 } },
    }
    for shape, places in pairs(shapes) do
      local world = zoned(("{ center = { 0, 0 }, %s }"):format(shape))
      assert.equal("a", at(world, table.unpack(places[1])))
      assert.equal("play", at(world, table.unpack(places[2])))
    end
  end)

  it("choose modes; in an overlap the higher wins, or else the one entered first", function()
    for priority, mode in pairs { [10] = "a", [11] = "b" } do
      local world = zoned(([[
        { center = { 6, 0, 0 }, radius = 5, mode = "b", priority = %d },
        { center = { 0, 0, 0 }, radius = 5, mode = "a" }]]):format(priority))
      assert.equal("a", at(world, 0, 0, 0))
      assert.equal(mode, at(world, 3, 0, 0))
      assert.equal("b", at(world, 6, 0, 0))
      assert.equal("b", at(world, 3, 0, 0))
    end
  end)

  it("keep up with a new target, and with a priority given while inside", function()
    local world, rig = zoned '{ center = { 0, 0, 0 }, radius = 5, mode = "b" }'
    assert.equal("b", at(world, 0, 0, 0))
    local other = world.runtime:target_create "other"
    other:submit { position = { 1, 0, 0 } }
    rig:set_target(other)
    rig:set_priority(-5)
    assert.equal("b", world:run(0.1).mode)
    other:submit { position = { 9, 0, 0 } }
    assert.equal("play", world:run(0.1).mode)
    assert.equal(-5, rig:read().priority)
  end)

  it("follow a save that moves one onto the target, or off it", function()
    local zone = '{ center = { %d, 0, 0 }, radius = 5, mode = "b" }'
    local world = zoned(zone:format(100))
    world:step()
    for _, case in ipairs { { x = 0, mode = "b" }, { x = 100, mode = "play" } } do
      world.runtime:provide_file("zoned.lua", ZONED:format(zone:format(case.x)))
      world.runtime:reload(1)
      assert.is_true(world.runtime:reload(1))
      assert.equal(case.mode, world:run(0.1).mode)
    end
  end)

  it("name a mistake and its line", function()
    assert.fails("zoned.lua:2: zone 1 has an unknown field 'centre'", zoned, "{ centre = {} }")
    assert.fails("either a size or a radius", zoned, "{ center = { 0, 0 } }")
  end)

  it("are drawn", function()
    local world, length = zoned "{ center = { 9, 0, 0 }, size = { 1, 2, 3 } }", 0
    for _, line in ipairs(screen.drawn(world).line) do
      length = length + maths.gap(line.a, line.b)
    end
    assert.close(4 * (1 + 2 + 3), length)
  end)
end)
