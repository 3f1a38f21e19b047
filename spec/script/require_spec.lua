-- How scripts and rig files find each other.
local World = require "spec.support.world"
local files = require "spec.support.files"

local function height_from(module)
  return ("local helper = require '%s' "):format(module) .. World.fixed(0, "helper.height", 0)
end

local function load(top, helpers)
  return World.new { modes = { { "shot", top .. " " .. World.fixed(0, 0, 0) } }, files = helpers }
end

describe("require", function()
  it("finds a script's neighbours on disk", function()
    local folder = files.folder {
      ["rig.lua"] = "return { modes = { 'shots/crane.lua' } }",
      ["shots/crane.lua"] = height_from "parts.arm",
      ["shots/parts/arm.lua"] = "return { height = 7 }",
    }
    assert.equal(7, World.new({ rig = folder .. "/rig.lua" }):step().position.y)
  end)

  it("keeps apart helpers of one name in two folders", function()
    local world = World.new {
      files = {
        ["a/low.lua"] = height_from "helper",
        ["a/helper.lua"] = "return { height = 1 }",
        ["b/high.lua"] = height_from "helper",
        ["b/helper.lua"] = "return { height = 2 }",
      },
      modes = { "a/low.lua", "b/high.lua" },
    }
    assert.equal(1, world:step().position.y)
    world.rig:next_mode()
    assert.equal(2, world:step().position.y)
  end)

  it("runs a helper once", function()
    local helpers = { ["helper.lua"] = "print 'ran' return {}" }
    local world = load("assert(require 'helper' == require 'helper')", helpers)
    assert.equal(1, #world:logged "info")
  end)

  it("gives any script the shipped helpers", function()
    local world = load "print(type(require('jib.swing').step))"
    assert.contains("function", world:logged("info")[1])
  end)

  it("names a helper that is missing, broken or circular", function()
    local helpers = { ["broken.lua"] = "\nreturn = 1", ["loop.lua"] = "return require 'loop'" }
    assert.fails("absent", load, "require 'absent'", helpers)
    assert.fails("broken.lua:2:", load, "require 'broken'", helpers)
    assert.fails("loop", load, "require 'loop'", helpers)
  end)

  it("reads no file during a frame, and says what to do instead", function()
    local options = { files = { ["helper.lua"] = "return {}" } }
    assert.fails("at the top of the file", World.evaluate, "require 'helper'", options)
  end)

  it("needs no files for the shipped scripts", function()
    local asked = {}
    local function read_file(path)
      table.insert(asked, path)
    end
    assert.equal("chase", World.new({ config = { read_file = read_file } }):step().mode)
    assert.same({}, asked)
  end)
end)

describe("a rig file", function()
  it("names modes by their stem or as it likes, each with its own self and params", function()
    local world = World.new {
      rig = [[return {
        modes = { "chase", { name = "far", script = "chase" }, "shots/still.lua" },
        far = { offset = { 0, 0, 30 } },
      }]],
      files = { ["shots/still.lua"] = World.fixed(0, 0, 1) },
    }
    assert.same({ "chase", "far", "still" }, world.rig:read().modes)
    assert.close({ 0, 2, 6 }, world:step().position)
    world.rig:next_mode()
    assert.close({ 0, 0, 30 }, world:step().position)
  end)

  it("runs a mode's own filters, then the rig's", function()
    local world = World.new {
      rig = [[return {
        modes = { { script = "a.lua", filters = { "add.lua" } }, "b.lua" },
        filters = { "halve.lua" },
      }]],
      files = {
        ["a.lua"] = World.fixed(0, 0, 1),
        ["b.lua"] = World.fixed(0, 0, 1),
        ["add.lua"] = World.script "return pose:with { fov = pose.fov + 10 }",
        ["halve.lua"] = World.script "return pose:with { fov = pose.fov / 2 }",
      },
    }
    assert.equal(35, world:step().fov)
    world.rig:next_mode()
    assert.equal(30, world:step().fov)
    assert.same({ "a", "b" }, world.rig:read().modes)
    assert.same({ "add", "halve" }, world.rig:filters "a")
  end)

  it("can change another", function()
    local world = World.new { rig = "return { base = 'default', chase = { fov = 80 } }" }
    assert.same({ "chase", "cockpit", "orbit" }, world.rig:read().modes)
    assert.equal(80, world:step().fov)
  end)

  it("may not call a mode after a section of settings", function()
    local rig = "return { modes = { { name = 'shake', script = 'chase' } } }"
    assert.fails("shake", World.new, { rig = rig })
  end)
end)
