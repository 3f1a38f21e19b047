-- The memory cap stops the script that filled it, whichever script asks last.
local World = require "spec.support.world"
local maths = require "spec.support.maths"

local vec = maths.vec
local CAP = 1 << 20
local POSE = "return jib.ortho(jib.vec3(0, 0), 1)"

-- Keeps about `bytes` more every frame, in `place`.
local function leaker(bytes, place)
  local body = "PLACE = PLACE or {} table.insert(PLACE, ('x'):rep(%d) .. frame.time) "
  return "local kept " .. World.script(body:gsub("PLACE", place):format(bytes) .. POSE)
end

-- Keeps nothing, but asks for far more memory than the leaker does, and counts its frames in x.
local LITTERER = World.script [[
  for i = 1, 100 do local _ = { i, i, i, i } end
  self.frames = (self.frames or 0) + 1
  return jib.pose(jib.vec3(self.frames, 0, 0), jib.angles(0))]]

local function with_leakers(source, count)
  local world = World.new { modes = { { "litterer", LITTERER } }, config = { memory_cap = CAP } }
  world.tolerant = true
  for i = 1, count or 1 do
    local director = world.runtime:director_create()
    world:add_rig("leak" .. i, { director = director, modes = { { "leaker", source } } })
  end
  return world
end

local function run_until_error(world)
  for frame = 1, 5000 do
    assert.equal(frame, world:step().position.x)
    assert.is_true(world.runtime:read_stats().script_bytes <= CAP)
    if #world.log > 0 then
      return frame
    end
  end
  error "the leak was never stopped"
end

describe("a leak", function()
  for _, case in ipairs {
    { "slow, in self", 1500, "self.kept" },
    { "slow, in a local of the file", 1500, "kept" },
    { "fast", 30000, "self.kept" },
    { "spread over several rigs", 1500, "self.kept", 4 },
    { "fast and spread over many rigs", 30000, "self.kept", 12 },
  } do
    it("stops the leaker alone and frees its memory: " .. case[1], function()
      local world = with_leakers(leaker(case[2], case[3]), case[4])
      local frames = run_until_error(world)
      for frame = frames + 1, frames + 200 do
        assert.equal(frame, world:step().position.x)
      end
      for _, problem in ipairs(world.runtime:problems()) do
        assert.equal("leaker.lua", problem.file)
        assert.contains("memory cap of 1024 KiB", problem.message)
      end
      assert.between(0, CAP / 4, world.runtime:read_stats().script_bytes)
    end)
  end

  it("is found before the heap is full, when it is slow", function()
    local world = with_leakers(leaker(1500, "self.kept"))
    local frames = run_until_error(world)
    assert.between(CAP * 0.5, CAP * 0.8, frames * 1500)
    assert.contains("this one holds the most", world.log[1].message)
  end)

  it("is still the leaker's after it has been reloaded", function()
    local world = with_leakers(leaker(5000, "self.kept"))
    world:run(2)
    world:provide { "leaker", World.script(POSE) }
    world.runtime:reload(1)
    assert.is_true(world.runtime:reload(1))
    local director = world.runtime:director_create()
    world:add_rig("late", { director = director, modes = { { "late", leaker(2000, "kept") } } })
    world:run(2.5)
    assert.equal(1, #world.log)
    assert.contains("leaker.lua: ", world.log[1].message)
  end)

  it("runs again once it is mended", function()
    local world = with_leakers(leaker(30000, "self.kept"))
    run_until_error(world)
    world:provide { "leaker", World.script("jib.values.mended = true " .. POSE) }
    world.runtime:reload(1)
    world.runtime:reload(1)
    world:step()
    assert.is_true(world.runtime:get_value "mended")
    assert.same({}, world.runtime:problems())
  end)
end)

describe("the memory cap", function()
  it("lets a script keep two thirds of it while another makes garbage", function()
    local keeper = "self.kept = self.kept or {} "
      .. "for i = #self.kept + 1, 21 do self.kept[i] = ('x'):rep(30000) .. i end "
    local world = with_leakers(World.script(keeper .. POSE))
    assert.close(vec(601, 0, 0), world:run(10).position)
    assert.same({}, world.log)
  end)

  it("does not count garbage", function()
    local body =
      "local size = 0 for i = 1, 300 do size = size + #(('x'):rep(99):rep(99) .. i % 9) end "
    local size = World.evaluate(body .. "return size", { config = { memory_cap = CAP / 4 } })
    assert.equal(300 * (99 * 99 + 1), size)
  end)
end)
