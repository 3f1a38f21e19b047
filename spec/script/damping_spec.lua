-- Dampers and springs against the solutions of their differential equations.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec

-- The value of `made` after `seconds` in `steps` equal steps towards `goal`, a function of t.
local function follow(made, goal, tuning, seconds, steps)
  return World.evaluate(([[
    local follower, seconds, steps = %s, %s, %d
    local function goal(t) return %s end
    follower:retarget(goal(0))
    for i = 1, steps do follower:step(goal(seconds * i / steps), %s, seconds / steps) end
    return follower.value]]):format(made, seconds, steps, goal, tuning))
end

describe("a damper", function()
  it("leaves exp(-rate t) of a jump, in one step or many", function()
    local left = math.exp(-3 * 0.5)
    for _, steps in ipairs { 1, 7, 500 } do
      assert.close(10 * (1 - left), follow("jib.damper(0)", "10", 3, 0.5, steps), 1e-9)
      local point = follow("jib.damper(jib.vec3(4, 0, -8))", "jib.vec3(0, 0, 0)", 3, 0.5, steps)
      assert.close(vec(4, 0, -8) * left, point, 1e-9)
      local turn = follow("jib.damper(jib.angles(0))", "jib.angles(100)", 3, 0.5, steps)
      assert.close(maths.angles(100 * (1 - left)), turn, 0.01)
    end
  end)

  it("falls behind a steady goal by v / rate * (1 - exp(-rate t))", function()
    local expected = 30 * 0.5 - 30 / 4 * (1 - math.exp(-2))
    for _, steps in ipairs { 1, 7, 500 } do
      assert.close(expected, follow("jib.damper(0)", "30 * t", 4, 0.5, steps), 1e-9)
      local turn = follow("jib.damper(jib.angles(0))", "jib.angles(30 * t)", 4, 0.5, steps)
      assert.close(maths.angles(expected), turn, 0.01)
    end
  end)

  it("takes an angle the short way, across 180", function()
    assert.close(-175, follow("jib.angle_damper(170)", "-170", "math.log(4)", 1, 3), 1e-9)
    -- Three turns at 360 degrees a second, then 36 behind.
    assert.close(-36, follow("jib.angle_damper(0)", "jib.wrap(360 * t)", 10, 3, 90), 1e-6)
  end)

  it("holds at rate 0, and arrives at a huge rate", function()
    assert.equal(2, follow("jib.damper(2)", "100 * t", 0, 1, 10))
    assert.close(100, follow("jib.damper(2)", "100 * t", 1e12, 1, 10), 1e-6)
  end)

  it("is exact at a tiny rate", function()
    -- The series of the steady-goal formula begins v * rate * t^2 / 2.
    assert.close(5e-8, follow("jib.damper(0)", "100 * t", 1e-9, 1, 10), 1e-12)
  end)

  it("lets the goal jump in a step of no length", function()
    local held, later = World.evaluate [[
      local damper = jib.damper(0)
      return damper:step(10, 1, 0), damper:step(10, 1, 1)]]
    assert.equal(0, held)
    assert.close(10 * (1 - math.exp(-1)), later, 1e-9)
  end)

  it("shifts and resets", function()
    local results = World.evaluate [[
      local damper = jib.damper(1)
      damper:retarget(3)
      damper:shift(100)
      local value, goal = damper.value, damper.goal
      damper:reset(7)
      return { value, goal, damper:step(7, 5, 1) }]]
    assert.same({ 101, 103, 7 }, results)
  end)

  it("refuses a goal of another kind, and a negative rate or dt", function()
    for _, arguments in ipairs { "jib.vec3(0, 0), 1, 1", "1, -1, 1", "1, 1, -1", "0 / 0, 1, 1" } do
      assert.fails("probe.lua:2:", World.evaluate, "jib.damper(0):step(" .. arguments .. ")")
    end
  end)
end)

describe("a spring", function()
  -- The share of a jump that is left at t, from the roots of s^2 + damping s + stiffness.
  local cases = {
    ["with no damping"] = { "25, 0", math.cos(5 * 0.7) },
    ["underdamped"] = { "25, 6", math.exp(-2.1) * (math.cos(2.8) + 0.75 * math.sin(2.8)) },
    ["critically damped"] = { "25, 10", (1 + 3.5) * math.exp(-3.5) },
    ["all but critically damped"] = { "25, 10 + 1e-10", (1 + 3.5) * math.exp(-3.5) },
    ["overdamped"] = { "16, 10", (8 * math.exp(-1.4) - 2 * math.exp(-5.6)) / 6 },
    ["with no stiffness"] = { "0, 3", 1 },
  }
  for name, case in pairs(cases) do
    it("answers a jump " .. name, function()
      local tuning, left = table.unpack(case)
      for _, steps in ipairs { 1, 100 } do
        assert.close(10 * left, follow("jib.spring(10)", "0", tuning, 0.7, steps), 1e-7)
        local point = follow("jib.spring(jib.vec3(1, 2, 3))", "jib.vec3(0, 0)", tuning, 0.7, steps)
        assert.close(vec(1, 2, 3) * left, point, 1e-7)
        local turn = follow("jib.spring(jib.angles(0, 40))", "jib.angles(0)", tuning, 0.7, steps)
        assert.close(maths.angles(0, 40 * left), turn, 0.01)
        local angle = follow("jib.angle_spring(-170)", "170", tuning, 0.7, steps)
        assert.close(maths.wrap(170 + 20 * left), angle, 1e-6)
      end
    end)
  end

  it("trails a steady goal by v * damping / stiffness", function()
    for _, steps in ipairs { 1, 600 } do
      assert.close(200 - 10 * 6 / 25, follow("jib.spring(0)", "10 * t", "25, 6", 20, steps), 1e-7)
    end
  end)

  it("tells its velocity", function()
    local velocity = World.evaluate [[
      local spring = jib.spring(1)
      spring:retarget(0)
      spring:step(0, 25, 0, 0.2)
      return spring.velocity]]
    assert.close(-5 * math.sin(1), velocity, 1e-9)
  end)

  it("is stable however stiff, and however long the step", function()
    assert.close(1, follow("jib.spring(0)", "1", "1e9, 100", 1000, 2), 1e-9)
    assert.close(1, follow("jib.spring(0)", "1", "1e6, 1e6", 1000, 2), 1e-9)
  end)
end)
