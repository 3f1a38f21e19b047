-- The names of every built-in mode, filter and rig file, sorted.
local host = require "jib.host"

local shipped = { modes = {}, filters = {}, rigs = {} }

for path in pairs(host.builtins) do
  local folder, name = path:match "^(%w+)/(.+)%.lua$"
  if shipped[folder] then
    table.insert(shipped[folder], name)
  end
end
for _, names in pairs(shipped) do
  table.sort(names)
end

return shipped
