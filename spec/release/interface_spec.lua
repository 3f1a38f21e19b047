-- What has been released stays as it is.
local declared = require "spec.support.declared"
local files = require "spec.support.files"
local Set = require "pl.Set"
local stringx = require "pl.stringx"
local World = require "spec.support.world"

local function missing_from(lines, wanted)
  local missing = Set.values(Set(wanted) - Set(lines))
  table.sort(missing)
  return table.concat(missing, "\n")
end

describe("the public interface", function()
  local present = require "spec.release.interface"
  local recorded = stringx.splitlines(files.read "spec/release/interface.txt")

  it("has all that was released, unchanged", function()
    assert.equal("", missing_from(present, recorded))
  end)

  it("has nothing that `scripts/dev generate` has not recorded", function()
    assert.equal("", missing_from(recorded, present))
  end)

  it("exports exactly the functions that the headers declare", function()
    local functions, symbols = {}, {}
    for _, line in ipairs(present) do
      functions[#functions + 1] = line:match "^c function .-(jib_[%w_]+)%("
      symbols[#symbols + 1] = line:match "^c symbol (.*)"
    end
    table.sort(functions)
    assert.is_true(#functions > 50)
    assert.same(functions, symbols)
  end)
end)

describe("the editor definitions", function()
  local members = declared.members "lua/types/jib.lua"

  it("name exactly what the jib module holds", function()
    local names = {}
    for _, member in ipairs(members) do
      names[#names + 1] = member.owner == "jib" and member.name ~= "drawing" and member.name or nil
    end
    table.sort(names)
    local listing = "local n = {} for name in pairs(jib) do n[#n + 1] = name end return n"
    assert.same(names, World.evaluate(listing))
  end)

  it("name only members that the objects have", function()
    local examples = {
      ["jib.Vec3"] = "frame.target.position",
      ["jib.Quat"] = "frame.target.rotation",
      ["jib.Pose"] = "jib.ortho(jib.vec3(0, 0), 1)",
      ["jib.PoseFields"] = "jib.ortho(jib.vec3(0, 0), 1)",
      ["jib.Damper"] = "jib.damper(0)",
      ["jib.Spring"] = "jib.spring(0)",
      ["jib.Target"] = "frame.target",
      ["jib.Input"] = "frame.input",
      ["jib.Comfort"] = "frame.comfort",
      ["jib.Rig"] = "frame.rig",
      ["jib.Frame"] = "frame",
    }
    local body, expected = { "local is_method = {}" }, {}
    for _, member in ipairs(members) do
      if examples[member.owner] then
        local key = member.owner .. "." .. member.name
        local line = "is_method[%q] = type((%s).%s) == 'function'"
        table.insert(body, line:format(key, examples[member.owner], member.name))
        expected[key] = member.parameters ~= nil
      end
    end
    assert.same(expected, World.evaluate(table.concat(body, "\n") .. " return is_method"))
  end)
end)
