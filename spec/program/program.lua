-- Runs `jib run` in a scratch folder and reads what it wrote.
local files = require "spec.support.files"
local maths = require "spec.support.maths"
local World = require "spec.support.world"

local program = {}

-- The poses file's rows as views, like those of spec.support.world.
function program.views(text)
  local views = files.rows(text)
  for _, row in ipairs(views) do
    row.position = maths.vec(row.x, row.y, row.z)
    row.rotation = maths.quat(row.qx, row.qy, row.qz, row.qw)
    row.target_position = maths.vec(row.target_x, row.target_y, row.target_z)
    row.pivot = maths.vec(row.pivot_x, row.pivot_y, row.pivot_z)
    row.near_plane = row.near
  end
  return views
end

-- Films the take `take`, with more `contents` beside it. The result of files.run also gets
-- `folder`, and the `poses` text if there is one.
function program.run(take, arguments, contents)
  local folder = files.folder(contents)
  files.write(folder .. "/take.csv", take)
  local words = { "run", "--take", "take.csv", "--out", "poses.csv", table.unpack(arguments or {}) }
  local result = files.jib(words, folder)
  local poses = io.open(folder .. "/poses.csv", "rb")
  if poses then
    result.poses = poses:read "a"
    poses:close()
  end
  result.folder = folder
  return result
end

-- The same for a run that must succeed. Returns the views, then the result.
function program.film(take, arguments, contents)
  local result = program.run(take, arguments, contents)
  assert(result.status == 0, result.stderr)
  return program.views(result.poses), result
end

-- What a Lua expression is worth in each frame of a take. The pose carries it out: a number or a
-- boolean comes back as a number, and a vector as a vector.
function program.watch(expression, take, arguments)
  local mode = World.script(
    ([[local value = %s
    if type(value) == "boolean" then value = value and 1 or 0 end
    if type(value) ~= "number" then return jib.pose(value, jib.angles(0), 60) end
    return jib.pose(jib.vec3(value, 0, 0), jib.angles(0), 50)]]):format(expression),
    "layers = 'none'"
  )
  local words = { "--mode", "watch.lua", table.unpack(arguments or {}) }
  local values = {}
  for index, view in ipairs(program.film(take, words, { ["watch.lua"] = mode })) do
    values[index] = view.fov == 60 and view.position or view.x
  end
  return values
end

-- A take of `count` rows at `hz`; `cells(t, row)` returns the numbers that follow t.
function program.take(header, count, hz, cells)
  local lines = { header }
  for row = 1, count do
    local t = (row - 1) / hz
    lines[row + 1] = table.concat({ t, cells(t, row) }, ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

-- A shape of spec.support.geometry as an OBJ file.
function program.obj(shape)
  local lines = {}
  for index, vertex in ipairs(shape) do
    table.insert(lines, ("v %s %s %s"):format(vertex.x, vertex.y, vertex.z))
    if index % 3 == 0 then
      table.insert(lines, ("f %d %d %d"):format(index - 2, index - 1, index))
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

-- A number of the --json report.
function program.figure(result, name)
  return (assert(tonumber(result.stdout:match('"' .. name .. '": ([^,\n]+)')), name))
end

return program
