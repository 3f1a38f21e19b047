-- Every shipped mode, and all the filters on the chase mode, run the real takes through jib run.
local files = require "spec.support.files"
local shipped = require "spec.support.shipped"

local TAKES = {
  { file = "dungeon_walk.csv", up = "y", seconds = 60 },
  { file = "racing_drone.txt", up = "z", seconds = 67 },
  { file = "handheld_room.txt", up = "z", seconds = 141 },
}
local HZ = 10

-- The walk switches between the default modes by name, so the mode goes under all three names.
local RIG = [[return {
  modes = {
    { name = "chase", script = "MODE" },
    { name = "cockpit", script = "MODE" },
    { name = "orbit", script = "MODE" },
  },
  filters = { %s },
}]]

describe("the real takes", function()
  for _, take in ipairs(TAKES) do
    local path = files.data("takes/" .. take.file)

    local function check(mode, filters)
      local folder = files.folder { ["rig.lua"] = RIG:gsub("MODE", mode):format(filters) }
      local command = { "run", "rig.lua", "--out", "poses.csv", "--hz", tostring(HZ) }
      table.move({ "--take", path, "--take-up", take.up }, 1, 4, #command + 1, command)
      local result = files.jib(command, folder)
      assert.equal(0, result.status, result.stderr)
      local poses = files.read(folder .. "/poses.csv")
      assert.is_nil(poses:find "nan" or poses:find "inf")
      assert.close(take.seconds, select(2, poses:gsub("\n", "")) / HZ, 1)
    end

    local test = path and it or pending
    for _, mode in ipairs(shipped.modes) do
      test(("%s runs %s"):format(mode, take.file), function()
        check(mode, "")
      end)
    end
    test("the filters run " .. take.file, function()
      check("chase", ("'%s'"):format(table.concat(shipped.filters, "', '")))
    end)
  end
end)
