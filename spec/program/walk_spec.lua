-- Whole runs through levels, checked by brute force and not by the program's own report.
local files = require "spec.support.files"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"
local program = require "spec.program.program"

local vec = maths.vec
local CELL = 2 -- m

local function film(...)
  local out = files.folder() .. "/poses.csv"
  local result = files.jib { "run", "--out", out, ... }
  assert(result.status == 0, result.stderr)
  return program.views(files.read(out))
end

local function read_obj(name)
  local vertices, shape = {}, {}
  for kind, rest in files.read(name):gmatch "%f[^\n%z]([vf]) ([^\r\n]*)" do
    local numbers = {}
    for word in rest:gmatch "%S+" do
      table.insert(numbers, tonumber(word:match "^[^/]*"))
    end
    if kind == "v" then
      table.insert(vertices, maths.lift(numbers))
    else
      for corner = 3, #numbers do
        for _, index in ipairs { 1, corner - 1, corner } do
          table.insert(shape, vertices[numbers[index]])
        end
      end
    end
  end
  return shape
end

local function each_cell(a, b, c, margin, visit)
  local function span(axis)
    local low, high = math.min(a[axis], b[axis], c[axis]), math.max(a[axis], b[axis], c[axis])
    return (low - margin) // CELL, (high + margin) // CELL
  end
  local x0, x1 = span "x"
  local y0, y1 = span "y"
  local z0, z1 = span "z"
  for x = x0, x1 do
    for y = y0, y1 do
      for z = z0, z1 do
        visit((x * 4096 + y) * 4096 + z)
      end
    end
  end
end

-- A function(a, b, margin) that gives the triangles which may come that near the box from a to b.
local function neighbourhoods(shape)
  local cells = {}
  for i = 1, #shape, 3 do
    each_cell(shape[i], shape[i + 1], shape[i + 2], 0, function(key)
      cells[key] = cells[key] or {}
      table.insert(cells[key], i)
    end)
  end
  return function(a, b, margin)
    local near, seen = {}, {}
    each_cell(a, b, b, margin, function(key)
      for _, i in ipairs(cells[key] or {}) do
        if not seen[i] then
          seen[i] = true
          table.move(shape, i, i + 2, #near + 1, near)
        end
      end
    end)
    return near
  end
end

local function check_walk(level, take)
  local near = neighbourhoods(read_obj(level))
  local function walk(collision)
    local settings = { "shake.enabled=true", "shake.idle_amplitude=0.1", "blend.duration=0.6" }
    local words = { "--level", level, "--take", take, "--set=collision.enabled=" .. collision }
    for _, setting in ipairs(settings) do
      table.insert(words, "--set=" .. setting)
    end
    return film(table.unpack(words))
  end
  local function hidden(view)
    return geometry.blocks(near(view.position, view.pivot, 0), view.position, view.pivot)
  end

  local guarded, unguarded = walk "true", walk "false"
  local blocked, open, arm, room = 0, 0, 0, 0
  for index, view in ipairs(guarded) do
    local reach = maths.gap(geometry.near_corners(view)[1], view.position)
    assert(
      not geometry.clips(near(view.position, view.position, reach), view),
      "clips at " .. view.t
    )
    assert(not hidden(view), "hidden at " .. view.t)
    local wish = unguarded[index]
    if index % 10 == 0 and hidden(wish) then
      blocked = blocked + 1
    elseif index % 10 == 0 then
      open = open + 1
      arm = arm + maths.gap(view.position, view.pivot)
      room = room + maths.gap(wish.position, wish.pivot)
    end
  end
  assert.between(0.1, 0.9, blocked / (blocked + open), "share of frames that need the arm")
  assert.between(
    0.7,
    1.01,
    arm / room,
    "share of its length that the arm has when the way is clear"
  )
end

local with_data = files.data "takes" and it or pending

describe("a walk never clips or loses its target, and uses the room it has,", function()
  it("round the pillars of a generated hall", function()
    local hall = geometry.box({ -11, 0, -11 }, { 11, 5, 11 })
    for pillar = 1, 8 do
      local at = maths.angles(45 * pillar) * vec(0, 0, pillar % 2 == 0 and 5.5 or 8.5)
      hall = geometry.join(hall, geometry.box(at - vec(0.6, 0, 0.6), at + vec(0.6, 5, 0.6)))
    end
    local header = "t,x,y,z,qx,qy,qz,qw,look_x,free_look,mode,crash"
    local take = program.take(header, 1200, 60, function(t, row)
      local at, q = maths.angles(20 * t) * vec(0, 1.3, -7), maths.angles(20 * t + 90)
      local mode = ({ [300] = "orbit", [700] = "chase", [720] = "orbit", [1000] = "chase" })[row]
      local look = 2 * math.sin(t)
      return at.x, at.y, at.z, q.x, q.y, q.z, q.w, look, 1, mode or "", row % 170 == 0 and 15 or 0
    end)
    local folder = files.folder { ["hall.obj"] = program.obj(hall), ["walk.csv"] = take }
    check_walk(folder .. "/hall.obj", folder .. "/walk.csv")
  end)

  with_data("through a real dungeon", function()
    check_walk(files.data "levels/dungeon.obj", files.data "takes/dungeon_walk.csv")
  end)
end)

describe("the chase camera", function()
  with_data("keeps a real racing drone in view", function()
    local views =
      film("--take", files.data "takes/racing_drone.txt", "--take-up", "z", "--hz", "60")
    assert.between(66 * 60, 68 * 60, #views)
    for _, view in ipairs(views) do
      local seen = view.rotation:inverse() * (view.target_position - view.position)
      local half_height = -seen.z * math.tan(math.rad(view.fov) / 2)
      local inside = math.abs(seen.y) < half_height and math.abs(seen.x) < half_height * view.aspect
      assert(inside, "out of view at " .. view.t)
    end
  end)
end)
