-- A pattern for testing a mode of your own: play the game's part, and check what the camera does.
-- With Jib installed, run `busted --lua=lua5.4 .` in this folder.
local host = require "jib.host"

local here = debug.getinfo(1, "S").source:match "^@(.-)[^/]*$"

describe("flyby", function()
  local runtime, car, director, rig, z

  -- Drives along -Z at 10 m/s and returns the last view. An error in the mode fails the spec.
  local function drive(seconds)
    for _ = 1, seconds * 60 do
      z = z - 10 / 60
      car:submit { position = { 0, 0, z } }
      runtime:update(1 / 60)
    end
    return director:read()
  end

  before_each(function()
    runtime, z = host.create(), 0
    car = runtime:target_create "car"
    director = runtime:director_create()
    rig = director:rig_create "test"
    rig:load_mode(here .. "flyby.lua")
    rig:set_target(car)
    car:submit { position = { 0, 0, z } }
    runtime:update(0)
  end)

  after_each(function()
    runtime:destroy()
  end)

  it("stands still while the car goes by", function()
    assert.same({ x = 4, y = 2, z = -25 }, drive(1).position)
    assert.same({ x = 4, y = 2, z = -25 }, drive(3).position)
  end)

  it("keeps the car in the middle, at one size", function()
    rig:set("flyby.height", 4)
    for _ = 1, 10 do
      drive(1)
      local middle = director:world_to_screen { 0, 0, z }
      assert.near(0.5, middle.x, 1e-4)
      assert.near(0.5, middle.y, 1e-4)
      assert.near(2, middle.z * math.tan(math.rad(director:read().fov / 2)), 1e-4)
    end
  end)

  it("cuts ahead once the car is out of range", function()
    local leaves_at = -25 - math.sqrt(30 ^ 2 - 4 ^ 2 - 2 ^ 2)
    assert.near(leaves_at - 25, drive(6).position.z, 10 / 60)
  end)

  it("goes along when the world wraps round", function()
    z = z + 1000
    car:warp { 0, 0, 1000 }
    assert.near(1000 - 25, drive(1).position.z, 1e-6)
  end)
end)
