-- Runs before the specs: finds jib.host in the build folder and adds the assertions below.
local assert = require "luassert"
local busted = require "busted"
local files = require "spec.support.files"
local maths = require "spec.support.maths"

package.cpath = files.build .. "/lua/?.so;" .. package.cpath
require "jib.host"

busted.subscribe({ "exit" }, function()
  files.clean_up()
  return nil, true
end)

local function register(name, check)
  assert:register("assertion", name, function(state, arguments)
    local holds, message = check(table.unpack(arguments, 1, arguments.n))
    state.failure_message = (state.mod and "" or "expected otherwise: ") .. message
    return holds
  end)
end

local function show(value)
  if type(value) ~= "table" then
    return tostring(value)
  end
  return tostring(maths.lift(value))
end

-- assert.close(expected, actual, [tolerance], [note]): numbers, vectors, or rotations in degrees.
register("close", function(expected, actual, tolerance, note)
  tolerance = tolerance or 1e-4
  local gap = maths.gap(expected, actual)
  local message = "%s: expected %s, got %s, which is %g away (tolerance %g)"
  return gap <= tolerance,
    message:format(note or "close", show(expected), show(actual), gap, tolerance)
end)

-- assert.same_view(expected, actual, [metres], [degrees], [note]): position, rotation and lens.
register("same_view", function(expected, actual, metres, degrees, note)
  metres, degrees = metres or 1e-4, degrees or 1e-3
  local tolerances = { position = metres, rotation = degrees, fov = degrees, ortho_size = metres }
  for field, tolerance in pairs(tolerances) do
    local gap = maths.gap(expected[field], actual[field])
    if gap > tolerance or gap ~= gap then
      local message = "%s: expected %s %s, got %s, which is %g away (tolerance %g)"
      local wanted, got = show(expected[field]), show(actual[field])
      return false, message:format(note or "same_view", field, wanted, got, gap, tolerance)
    end
  end
  return true, "the views are the same"
end)

-- assert.between(low, high, actual, [note]), both ends included.
register("between", function(low, high, actual, note)
  local message = "%s: expected %s to %s, got %s"
  return low <= actual and actual <= high, message:format(note or "between", low, high, actual)
end)

local function contains(part, text)
  return tostring(text):find(part, 1, true) ~= nil, ("expected %q in: %s"):format(part, text)
end

-- assert.contains(part, text): plain text, not a pattern.
register("contains", contains)

-- assert.fails(part, action, ...): action(...) raises an error that contains `part`.
register("fails", function(part, action, ...)
  local succeeded, message = pcall(action, ...)
  if succeeded then
    return false, ("expected an error with %q, got none"):format(part)
  end
  return contains(part, message)
end)
