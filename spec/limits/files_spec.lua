-- Scripts and rig files as editors save them give the clean file's result.
local World = require "spec.support.world"
local files = require "spec.support.files"
local maths = require "spec.support.maths"

local MARK = "\xEF\xBB\xBF"
local RIG = "-- A rig.\nreturn {\n  modes = { 'NAME.lua' },\n  ['NAME'] = { back = 2.5 },\n}\n"
local HELPER = "-- Höhe, in metres.\nreturn { height = 1.5 }\n"
local MODE = [[
local jib, helper = require "jib", require "helper"
local Mode = { params = { back = { default = 1 } } }
function Mode:update(frame)
  assert(not jib.values.broken, "as asked")
  return jib.pose(jib.vec3(0, helper.height, self.params.back), jib.angles(0))
end
return Mode
]]

local function unchanged(text)
  return text
end

local function ending_lines_with(ending, mark)
  return function(text)
    return (mark or "") .. text:gsub("\n", ending)
  end
end

local function load(save, folder, name)
  local root = files.folder {
    [folder .. "/rig.lua"] = save((RIG:gsub("NAME", name))),
    [folder .. "/" .. name .. ".lua"] = save(MODE),
    [folder .. "/helper.lua"] = save(HELPER),
  }
  local world = World.new { modes = {} }
  world.rig = world.director:rig_load(root .. "/" .. folder .. "/rig.lua", world.target)
  return world, ("%s/%s/%s.lua"):format(root, folder, name)
end

describe("a rig file, its mode and a helper", function()
  for _, case in ipairs {
    { "that are clean", unchanged },
    { "with a byte-order mark", ending_lines_with("\n", MARK) },
    { "with CRLF", ending_lines_with "\r\n" },
    { "with both", ending_lines_with("\r\n", MARK) },
    { "with CR alone", ending_lines_with "\r" },
    { "with spaces and accents in their paths", unchanged, "Mes caméras", "vue aérienne" },
    { "with dots, quotes and percent signs in their paths", unchanged, "a.lua: 100%s 'b'", "v1.2" },
    { "deep in folders", unchanged, ("a long name for a folder/"):rep(9) .. "last" },
  } do
    it(case[1] .. " load, and name the line of an error", function()
      local world, path = load(case[2], case[3] or "plain", case[4] or "mode")
      assert.close(maths.vec(0, 1.5, 2.5), world:step().position)

      world.runtime:set_value("broken", true)
      assert.fails(path .. ":4: as asked", world.step, world)
      local problem = world.runtime:problems()[1]
      assert.same({ path, 4 }, { problem.file, problem.line })
      assert.equal('  assert(not jib.values.broken, "as asked")', problem.source_line)
    end)
  end

  it("may begin with a #! line", function()
    local world =
      World.new { modes = { { "mode", MARK .. "#!/bin/lua\r\n" .. World.script "x()" } } }
    assert.fails("mode.lua:3: undefined variable 'x'", world.step, world)
  end)
end)

describe("a file that is no script", function()
  for name, case in pairs {
    ["is empty"] = { "", "mode.lua:1: a script must end by returning a table" },
    ["is UTF-16"] = { "\xFF\xFE" .. MODE:gsub(".", "%0\0"), "must be saved as UTF-8" },
    ["is cut off"] = { MODE:sub(1, 130), "mode.lua:3: ')' expected near <eof>" },
  } do
    it("says so when it " .. name, function()
      assert.fails(case[2], World.new, { modes = { { "mode", case[1] } } })
    end)
  end

  it("says so when it is a folder", function()
    local folder = files.folder { ["mode.lua/inside"] = "" }
    assert.fails("cannot be read", World.new, { modes = { folder .. "/mode.lua" } })
  end)
end)
