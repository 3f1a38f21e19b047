-- Gives the text of docs/settings.md.
local declared = require "spec.support.declared"

local INTRODUCTION = [[
# Settings

A setting's name is `section.name`. Set it in a [rig file](scripts.md#rig-files), with `--set`,
with `jib_rig_set` or on a slider in the viewer. A mode's or filter's section has the name that the
rig gives it. The `comfort` section is the player's, and all rigs of a view share it.

`scripts/dev generate` writes this page from the declarations.
]]

local HEADINGS = { core = "The core", modes = "Modes", filters = "Filters" }
local UNBOUNDED = 1e15

local function range(setting)
  if setting.type == "choice" or setting.type == "curve" then
    return (setting.choices:gsub("|", ", "))
  elseif setting.min == 0 and setting.max == 0 then
    return setting.type
  end
  local low = setting.min > -UNBOUNDED and ("%.10g"):format(setting.min)
  local high = setting.max < UNBOUNDED and ("%.10g"):format(setting.max)
  return low and high and low .. " to " .. high or low and "from " .. low or "up to " .. high
end

local function default(setting)
  local text = setting.text or setting.initial
  if not text or text == "nil" then
    return text and "optional" or "required"
  end
  text = setting.type == "vec2" and text:gsub("^({ [^,]+, [^,]+), 0 }$", "%1 }") or text
  return ("`%s`"):format(tonumber(text) and ("%.10g"):format(text) or text)
end

local function add_rows(lines, name, setting, is_item)
  if not is_item or setting.type ~= "record" then
    local cells = { ("`%s`"):format(name), is_item and "" or default(setting), range(setting) }
    table.insert(cells, setting.unit or "")
    table.insert(cells, setting.doc or "")
    table.insert(lines, ("| %s |"):format(table.concat(cells, " | ")))
  end
  for _, field in ipairs(setting.fields) do
    local in_list = setting.type == "list"
    add_rows(lines, in_list and name .. "[]" or name .. "." .. field.name, field, in_list)
  end
end

local lines, kind = { INTRODUCTION }, nil
for _, section in ipairs(declared.sections()) do
  if section.kind ~= kind then
    kind = section.kind
    table.insert(lines, ("## %s\n"):format(HEADINGS[kind]))
  end
  table.insert(lines, ("### %s\n"):format(section.name))
  table.insert(lines, "| Name | Default | Values | Unit | Meaning |\n|---|---|---|---|---|")
  for _, setting in ipairs(section.settings) do
    add_rows(lines, setting.name, setting)
  end
  table.insert(lines, "")
end
return table.concat(lines, "\n")
