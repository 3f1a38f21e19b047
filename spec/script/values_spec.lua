-- Vectors, rotations, poses and the small functions that scripts get.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

local function value(expression)
  return World.evaluate("local v = jib.vec3 return " .. expression)
end

local function gives(cases, tolerance)
  for expression, expected in pairs(cases) do
    if type(expected) == "boolean" then
      assert.equal(expected, value(expression), expression)
    else
      assert.close(expected, value(expression), tolerance or 1e-4, expression)
    end
  end
end

describe("a vector", function()
  it("does arithmetic", function()
    gives({
      ["v(1, 2, 3) + v(10, 20, 30)"] = vec(11, 22, 33),
      ["v(1, 2, 3) - v(10, 20, 30)"] = vec(-9, -18, -27),
      ["v(1, 2, 3) * 2"] = vec(2, 4, 6),
      ["2 * v(1, 2, 3)"] = vec(2, 4, 6),
      ["v(1, 2, 3) / 2"] = vec(0.5, 1, 1.5),
      ["-v(1, 2)"] = vec(-1, -2, 0),
      ["v(2, 3, 6):length()"] = 7,
      ["v(3, 4, 7):distance(v(1, 1, 1))"] = 7,
      ["v(0, 3, 4):normalized()"] = vec(0, 0.6, 0.8),
      ["v(0, 0, 0):normalized()"] = vec(0, 0, 0),
      ["v(0, 3, 4):limited(2.5)"] = vec(0, 1.5, 2),
      ["v(0, 3, 4):limited(9)"] = vec(0, 3, 4),
      ["v(1, 2, 3):dot(v(4, 5, 6))"] = 32,
      ["v(1, 2, 3):cross(v(4, 5, 6))"] = vec(-3, 6, -3),
      ["v(0, 0, 0):lerp(v(4, 8, 12), 0.25)"] = vec(1, 2, 3),
      ["{ v(1, 2, 3):unpack() }"] = vec(1, 2, 3),
    }, 1e-12)
  end)

  it("keeps millimetres 1,000 km out", function()
    gives({ ["(v(1e6, 0, 0) + v(0.001, 0, 0)).x - 1e6"] = 0.001 }, 1e-9)
  end)

  it("compares by contents", function()
    gives { ["v(1, 2, 3) == v(1, 2, 3)"] = true, ["v(1, 2, 3) == v(1, 2, 4)"] = false }
  end)

  it("gives the yaw and pitch that face along it", function()
    local yaw, pitch = value "v(1, math.sqrt(2), -1):angles()"
    assert.close(45, yaw)
    assert.close(45, pitch)
    assert.same({ 0, 0 }, { value "v(0, 0, 0):angles()" })
  end)

  it("can be kept without following next frame's input", function()
    local keeper = World.script [[
      self.first = self.first or frame.target.position
      return jib.pose(self.first, jib.angles(0))]]
    local world = World.new { modes = { { "keep", keeper } }, path = World.moving(vec(9, 0, 0)) }
    assert.close(maths.ZERO, world:run(3).position, 0)
  end)
end)

describe("a rotation", function()
  it("yaws right, pitches up and rolls clockwise", function()
    gives {
      ["jib.angles(90).forward"] = vec(1, 0, 0),
      ["jib.angles(90).right"] = vec(0, 0, 1),
      ["jib.angles(0, 90).forward"] = vec(0, 1, 0),
      ["jib.angles(0, 0, 90).up"] = vec(1, 0, 0),
      ["jib.angles(130, -40, 25)"] = maths.angles(130, -40, 25),
      ["{ jib.angles(130, -40, 25):angles() }"] = vec(130, -40, 25),
      ["jib.axis_angle(v(0, 0, 5), 90) * v(1, 0, 0)"] = vec(0, 1, 0),
      ["jib.facing(v(3, 0, 0))"] = maths.angles(90),
      ["jib.facing(v(0, 0, -1), v(1, 0, 0))"] = maths.angles(0, 0, 90),
      ["jib.facing(v(0, 1, 0)).forward"] = vec(0, 1, 0),
    }
  end)

  it("composes right to left, and inverts", function()
    gives {
      ["(jib.angles(90) * jib.angles(0, 30)).forward"] = vec(math.sqrt(0.75), 0.5, 0),
      ["jib.angles(90):inverse().forward"] = vec(-1, 0, 0),
      ["jib.quat(0, 3, 0, 4).w"] = 0.8,
      ["jib.angles(20) == jib.angles(20)"] = true,
      ["jib.angles(20) == jib.angles(21)"] = false,
    }
  end)

  it("slerps evenly, the short way, over any distance", function()
    gives {
      ["jib.angles(0):slerp(jib.angles(120), 0.25)"] = maths.angles(30),
      ["jib.angles(170):slerp(jib.angles(-170), 0.25)"] = maths.angles(175),
      ["jib.angles(0):slerp(jib.angles(0.01), 0.5)"] = maths.angles(0.005),
      ["jib.quat(1, 2, 3, 4):slerp(jib.quat(-1, -2, -3, -4), 0.5)"] = maths.quat(1, 2, 3, 4),
    }
  end)

  it("keeps its heading straight up, straight down and through a roll", function()
    for degrees = -90, 90, 15 do
      gives({
        [("jib.angles(40, %d).heading"):format(degrees)] = 40,
      }, 1e-2)
    end
    gives({ ["jib.angles(40, 0, 60).heading"] = 40, ["jib.angles(40, 30, 45).heading"] = 40 }, 1e-2)
  end)
end)

describe("a pose", function()
  it("is made by look_at, orbit and ortho", function()
    gives {
      ["jib.look_at(v(0, 5, 5), v(0, 0, 0), 50).rotation"] = maths.angles(0, -45),
      ["jib.look_at(v(0, 5, 5), v(1, 2, 3), 50).look_at"] = vec(1, 2, 3),
      ["jib.orbit(v(1, 0, 0), 90, -30, 10).position"] = vec(1 - math.sqrt(75), 5, 0),
      ["jib.orbit(v(1, 0, 0), 90, -30, 10).rotation"] = maths.angles(90, -30),
      ["jib.ortho(v(1, 2), 5).ortho_size"] = 5,
      ["jib.pose(v(1, 2), jib.angles(0)).ortho_size == nil"] = true,
    }
  end)

  it("is copied with changes", function()
    local before, after, position = World.evaluate [[
      local first = jib.pose(jib.vec3(1, 2, 3), jib.angles(0), 50)
      local second = first:with { fov = 70 }
      return first.fov, second.fov, second.position]]
    assert.same({ 50, 70, { x = 1, y = 2, z = 3 } }, { before, after, position })
  end)

  it("projects a point", function()
    -- At 90 degrees and 2:1, the view is 40 by 20 m at a depth of 10.
    local project = "{ jib.pose(v(0, 0), jib.angles(0), 90):project(v(10, 5, -10), 2) }"
    gives { [project] = vec(0.75, 0.25, 10) }
  end)
end)

describe("every value", function()
  it("is immutable", function()
    for _, change in ipairs {
      "jib.vec3(1, 2, 3).x = 5",
      "jib.angles(0).w = 0",
      "jib.ortho(jib.vec3(0, 0), 1).fov = 5",
    } do
      assert.fails("probe.lua:2:", World.evaluate, change)
    end
  end)

  it("is an error at the line that would make it not finite", function()
    for _, expression in ipairs {
      "v(0 / 0, 0, 0)",
      "v(1, 1, 1) / 0",
      "v(1e308, 0, 0) * 10",
      "jib.quat(0, 0, 0, 0)",
      "jib.angles(math.huge)",
      "jib.pose(v(0, 0), jib.angles(0), 0 / 0)",
    } do
      assert.fails("probe.lua:2:", value, "(" .. expression .. ") and 1")
    end
  end)
end)

describe("the number helpers", function()
  it("clamp, mix, wrap and ease", function()
    gives {
      ["jib.clamp(7, 1, 5)"] = 5,
      ["jib.clamp(-7, 1, 5)"] = 1,
      ["jib.lerp(10, 20, 0.3)"] = 13,
      ["jib.wrap(190)"] = -170,
      ["jib.wrap(-725)"] = -5,
      ["jib.ease('linear', 0.3)"] = 0.3,
      ["jib.ease('ease_in_out', 7)"] = 1,
      ["jib.ease({ 0, 0.8, 1 }, 0.5)"] = 0.8,
    }
  end)

  it("make smooth, bounded noise that depends on the seed", function()
    local peak, step, apart = World.evaluate [[
      local peak, step, apart = 0, 0, 0
      for i = 1, 5000 do
        local here = jib.noise(i / 50, 1)
        peak = math.max(peak, math.abs(here))
        step = math.max(step, math.abs(here - jib.noise(i / 50 + 0.001, 1)))
        apart = math.max(apart, math.abs(here - jib.noise(i / 50, 2)))
      end
      return peak, step, apart]]
    assert.between(0.5, 1, peak)
    assert.between(0, 0.01, step)
    assert.between(0.5, 2, apart)
  end)
end)

describe("a field's name", function()
  it("means what the class that it is read from has by that name", function()
    local from_pose, from_target, found = World.evaluate [[
      local pose = jib.look_at(jib.vec3(7, 8, 9), jib.vec3(0, 0, 0))
      local from_pose, from_target = pose.position, frame.target.position
      return from_pose.x, from_target.x, (pcall(function() return from_pose.position end))]]
    assert.same({ 7, 0, false }, { from_pose, from_target, found })
  end)

  it("is never a number, a boolean or a table", function()
    for _, key in ipairs { "1", "true", "{}" } do
      assert.is_false(value(("(pcall(function() return v(1, 2, 3)[%s] end))"):format(key)), key)
    end
  end)
end)
