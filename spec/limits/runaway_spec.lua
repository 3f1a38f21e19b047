-- A script that runs away is stopped with a named error, and the others go on.
local World = require "spec.support.world"
local maths = require "spec.support.maths"
local runaways = require "spec.support.runaways"

local vec = maths.vec
local TIGHT = { instruction_budget = 150000 } -- so that each ends sooner
local POSE = " return jib.ortho(jib.vec3(0, 0), 1)"

-- The world's own view runs `body`; the director that is also returned has an honest mode.
local function beside_honest_mode(body, config)
  local world = World.new {
    modes = { { "bad", World.script(body) } },
    path = World.moving(vec(1, 0, 0)),
    config = config,
  }
  local director = world.runtime:director_create()
  world:add_rig("other", { director = director, modes = { { "good", World.fixed(0, 1, 2) } } })
  return world, director
end

describe("a runaway", function()
  for _, runaway in ipairs(runaways) do
    local name, source, reason = table.unpack(runaway)
    local config = reason == "memory cap" and { memory_cap = 1 << 20 } or TIGHT

    it("ends in a frame: " .. name, function()
      local world, director = beside_honest_mode(source, config)
      world.tolerant = true
      world:step()
      local errors = world:logged "error"
      assert.contains("bad.lua:2: ", errors[1])
      assert.contains(reason, errors[1])
      assert.is_nil(table.concat(errors):find "good.lua")
      assert.close(vec(0, 1, 2), world:view(director).offset)
      world.runtime:destroy()
    end)

    it("ends as its file loads: " .. name, function()
      local world = World.new { modes = { { "good", World.fixed(0, 1, 2) } }, config = config }
      world.runtime:provide_file("bad.lua", "local jib = require 'jib'\n" .. source)
      local _, message = pcall(world.rig.load_mode, world.rig, "bad.lua")
      assert.contains("bad.lua:2: ", message)
      assert.contains(reason, message)
      assert.close(vec(0, 1, 2), world:step().offset)
      world.runtime:destroy()
    end)
  end

  it("is not run again until it is saved", function()
    local world = beside_honest_mode("print 'entered' while true do end", TIGHT)
    world.tolerant = true
    world:run(0.5)
    assert.same({ "entered" }, world:logged "info")

    world:provide { "bad", World.fixed(3, 0, 0) }
    world.runtime:reload(1)
    world.runtime:reload(1)
    assert.close(vec(3, 0, 0), world:run(1).offset)
    assert.same({}, world.runtime:problems())
  end)

  it("is caught by the clock when its work is not in instructions, and forgiven once", function()
    local body = "print 'entered' local long = ('1'):rep(32000) while true do tonumber(long) end"
    local world = beside_honest_mode(body)
    world.tolerant = true
    world:run(0.5)
    assert.contains("the time allowed by its instruction budget", world:logged("error")[1])
    assert.same({ "entered", "entered" }, world:logged "info")
  end)

  it("ends in every hook", function()
    for _, hook in ipairs { "activate", "deactivate", "on_event", "warp" } do
      local source = World.script(POSE, hook .. " = function() while true do end end")
      local world = World.new { modes = { { "bad", source }, "chase" }, config = TIGHT }
      world.tolerant = true
      world:step()
      world.runtime:emit "poke"
      world.target:warp(vec(1, 0, 0))
      world:step()
      world.rig:next_mode()
      world:run(0.05)
      assert.contains("bad.lua:3: the script ran past", world:logged("error")[1])
    end
  end)

  it("ends in a rig file's rules, and the rig's mode goes on", function()
    local world = World.new {
      rig = "return { modes = { 'good.lua' }, update = function() while true do end end }",
      files = { ["good.lua"] = World.fixed(0, 1, 2) },
      config = TIGHT,
    }
    assert.fails("main.lua:1: the script ran past", world.step, world)
    assert.close(vec(0, 1, 2), world:step().offset)
  end)
end)

describe("the instruction budget", function()
  local COUNT = "local sum = 0 for i = 1, %d do sum = sum + i end return sum"

  it("lets one call make 50,000 vectors, frame after frame", function()
    local body = [[
      local sum = jib.vec3(0, 0, 0)
      for i = 1, 50000 do sum = sum + jib.vec3(1, 0, i % 2) end
      return jib.pose(sum, jib.angles(0))]]
    local world = World.new { modes = { { "busy", World.script(body) } } }
    assert.close(vec(50000, 0, 25000), world:run(0.05).position)
  end)

  it("lets one call keep 50,000 vectors", function()
    local body = "local all = {} for i = 1, 50000 do all[i] = jib.vec3(i, 0) end return #all"
    assert.equal(50000, World.evaluate(body))
  end)

  it("is the host's to set", function()
    local options = { config = { instruction_budget = 10000 } }
    assert.equal(500500, World.evaluate(COUNT:format(1000), options))
    assert.fails("instruction budget of 10000", World.evaluate, COUNT:format(10000), options)
  end)

  it("is lifted, with the other limits, for trusted scripts", function()
    local options = { config = { trusted = true, instruction_budget = 10000, memory_cap = 1 } }
    assert.equal(50005000, World.evaluate(COUNT:format(10000), options))
    assert.equal(1 << 20, World.evaluate("return #('x'):rep(1 << 20)", options))
    assert.equal("b", World.evaluate("return ('abc'):match 'a(.)'", options))
  end)
end)

describe("a trusted script's finalizer", function()
  it("may run when no script is being called", function()
    local body = [[self.kept = setmetatable({}, { __gc = function()
      print(math.random() < 1, select(2, pcall(require, "helper")))
    end })
    return jib.ortho(jib.vec3(0, 0), 1)]]
    local world = World.new { config = { trusted = true }, modes = { { "a", World.script(body) } } }
    world:advance(0)
    world.runtime:destroy()
    assert.same({ "true\ta finalizer cannot require 'helper'" }, world:logged "info")
  end)
end)
