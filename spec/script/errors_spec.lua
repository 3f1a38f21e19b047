-- What a script's mistake does to the camera, and what its author is told.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

local FLAKY = [[
local jib = require "jib"
local function check()
  if jib.values.broken then error("out of film") end
end
return { update = function(_, frame)
  check()
  return jib.pose(frame.target.position + jib.vec3(1, 2, 3), jib.angles(10), 50)
end }]]

local function load(source)
  return World.new { modes = { { "shot", source } } }
end

describe("a script's error", function()
  local world

  before_each(function()
    world = World.new { modes = { { "flaky", FLAKY }, "orbit" }, path = World.moving(vec(5, 0, 0)) }
    world:run(0.1)
    world.runtime:set_value("broken", true)
  end)

  it("fails the update in which it begins, and no other", function()
    assert.fails("flaky.lua:3: out of film", world.step, world)
    world:run(1)
  end)

  it("is logged once, with file, line and traceback", function()
    world.tolerant = true
    world:run(1)
    local errors = world:logged "error"
    assert.equal(1, #errors)
    assert.contains("flaky.lua:3: out of film", errors[1])
    assert.contains("flaky.lua:6", errors[1])
  end)

  it("is listed as a problem, with its line of source", function()
    world.tolerant = true
    world:step()
    local problem = world.runtime:problems()[1]
    assert.same({ "flaky.lua", 3 }, { problem.file, problem.line })
    assert.contains('error("out of film")', problem.source_line)
  end)

  it("leaves the camera following its target from the last good pose", function()
    world.tolerant = true
    for _, view in ipairs(world:film(1)) do
      assert.close(vec(5 * view.time + 1, 2, 3), view.position)
      assert.close(maths.angles(10), view.rotation)
      assert.equal(50, view.fov)
    end
  end)

  it("leaves the other modes working", function()
    world.tolerant = true
    world:step()
    world.tolerant = false
    world.rig:next_mode()
    assert.close(world.rig:get "orbit.distance", world:step().offset:length())
  end)
end)

describe("a script that", function()
  it("does not compile is refused with its line", function()
    assert.fails("shot.lua:2:", load, "return {\n update = = 1 }")
  end)

  it("is not a mode is refused by name", function()
    assert.fails("shot.lua", load, "")
    assert.fails("update", load, "return { activate = function() end }")
  end)

  it("does not exist is refused by name", function()
    assert.fails("nowhere.lua", World.new, { modes = { "nowhere.lua" } })
    assert.fails("chase", World.new, { modes = { "chse" } })
  end)

  it("returns no pose is told so", function()
    for _, body in ipairs { "", "return 5", "return jib.vec3(1, 2, 3)" } do
      local world = load(World.script(body))
      assert.fails("pose", world.step, world)
      assert.contains("shot.lua", world:logged("error")[1])
    end
  end)

  it("raises something other than a text is still named", function()
    local world = load(World.script "error({})")
    assert.fails("shot.lua", world.step, world)
  end)

  it("never made a pose still gets a view of its target", function()
    local broken = World.fixed(0, 0, 5, "activate = function() error 'no' end")
    local world = World.new { modes = { { "shot", broken } }, path = World.moving(vec(50, 0, 0)) }
    world.tolerant = true
    local view = world:run(2)
    assert.between(1, 20, view.offset:length())
    assert.between(0, view.fov / 2, view.forward:angle_to(-view.offset))
    assert.equal(1, #world:logged "error")
  end)

  it("fails as a filter is passed over", function()
    local world = World.new {
      modes = { { "shot", World.fixed(0, 0, 5) } },
      filters = {
        { "bad", World.script "error 'no'" },
        { "good", World.script "return pose:with { fov = pose.fov + 1 }" },
      },
    }
    world.tolerant = true
    assert.equal(61, world:run(0.1).fov)
    assert.equal(1, #world:logged "error")
  end)

  it("prints is heard in the log", function()
    local world = load(World.fixed(0, 0, 5, "activate = function() print('take', 2) end"))
    world:step()
    assert.matches("take%s+2", world:logged("info")[1])
  end)
end)
