-- Gives a line for each thing that a user's program or file can depend on.
local declared = require "spec.support.declared"
local dir = require "pl.dir"
local files = require "spec.support.files"
local host = require "jib.host"
local shipped = require "spec.support.shipped"
local World = require "spec.support.world"

local lines = {}

local function add(format, ...)
  table.insert(lines, format:format(...))
end

local function public_headers()
  local paths = dir.getfiles("core/include/jib", "*.h")
  table.sort(paths)
  local text = files.read "lua/include/jib.h"
  for _, path in ipairs(paths) do
    text = text .. files.read(path)
  end
  return (text:gsub("/%*.-%*/", ""):gsub("\n#[^\n]*", ""):gsub("%s+", " "))
end

local function without_names(parameters)
  return parameters == "(void)" and parameters or parameters:gsub(" ?[%w_]+([,)])", "%1")
end

local function add_functions(headers)
  for head, parameters in headers:gmatch "JIB_API ([^;(]+)(%b());" do
    add("c function %s%s", head, without_names(parameters))
  end
  for head, parameters in headers:gmatch "typedef ([%w_ ]+%b())(%b());" do
    add("c callback %s%s", head, without_names(parameters))
  end
  for definition in headers:gmatch "typedef ([%w_]+ [%w_]+);" do
    add("c type %s", definition)
  end
end

-- The compiler gives the layouts and values. A struct that begins with its size may grow.
local function add_layouts(headers)
  local source = { "#include <jib.h>\n#include <stdio.h>\nint main(void) {" }
  local function show(label, format, values)
    table.insert(source, ('printf("c %s %s\\n", %s);'):format(label, format, values))
  end
  for name, body in headers:gmatch "typedef struct ([%w_]+) (%b{})" do
    if not body:find "^{ size_t size;" then
      show("struct " .. name, "of %zu bytes", ("sizeof(%s)"):format(name))
    end
    local flat = body:sub(2, -2):gsub("%b{}", ""):gsub("%(%*([%w_]+)%)%b()", "%1"):gsub("%b[]", "")
    for field in flat:gmatch "([%w_]+)[,;]" do
      local values = ("offsetof(%s, %s), sizeof ((%s *)0)->%s"):format(name, field, name, field)
      show(("field %s.%s"):format(name, field), "at %zu, %zu bytes", values)
    end
  end
  for body in headers:gmatch "enum [%w_ ]-(%b{})" do
    for constant in body:gmatch "[{,] (JIB_[%w_]+)" do
      show("constant " .. constant, "= %d", constant)
    end
  end
  local folder = files.folder { ["layouts.c"] = table.concat(source, "\n") .. "}\n" }
  local program = folder .. "/layouts"
  local built =
    files.run { "cc", "-Icore/include", "-Ilua/include", program .. ".c", "-o", program }
  assert(built.status == 0, built.stderr)
  for line in files.run({ program }).stdout:gmatch "[^\n]+" do
    add("%s", line)
  end
end

local function add_symbols()
  local listing = files.run { "nm", "-D", "--defined-only", files.build .. "/lua/libjib.so" }
  for symbol in listing.stdout:gmatch " T (jib_[%w_]+)" do
    add("c symbol %s", symbol)
  end
end

local function add_lua_names()
  for _, path in ipairs { "lua/types/jib.lua", "lua/types/jib/host.lua" } do
    for _, member in ipairs(declared.members(path)) do
      add("lua %s.%s%s", member.owner, member.name, member.parameters and "()" or "")
    end
  end
  for path in pairs(host.builtins) do
    local library = path:match "^lib/(.+)%.lua$"
    local listing = [[local library, names = require "jib.%s", {}
      for name in pairs(type(library) == "table" and library or {}) do
        names[#names + 1] = name end
      require("jib").values.names = names return { modes = {} }]]
    if library then
      add("library jib.%s", library)
      local world = World.new { rig = listing:format(library) }
      for _, name in ipairs(world.runtime:get_value "names") do
        add("library jib.%s.%s", library, name)
      end
    end
  end
  for kind, names in pairs(shipped) do
    for _, name in ipairs(names) do
      add("built-in %s/%s", kind, name)
    end
  end
end

local function add_setting(name, setting)
  local has_range = setting.min ~= 0 or setting.max ~= 0
  local range = has_range and (" from %g to %g"):format(setting.min, setting.max) or ""
  local default = setting.text or setting.initial
  add("setting %s: %s%s%s", name, setting.type, range, default and " = " .. default or "")
  for choice in (setting.choices or ""):gmatch "[^|]+" do
    add("setting %s may be %s", name, choice)
  end
  for _, field in ipairs(setting.fields) do
    add_setting(setting.type == "list" and name .. "[]" or name .. "." .. field.name, field)
  end
end

local function add_flags()
  local commands = {}
  for line in files.jib({ "--help" }).stdout:gmatch "[^\n]+" do
    commands = line:match "^For (.*):$" or commands
    local flag = line:match "^  (%-%-[%w-]+)"
    for command in (flag and commands or ""):gmatch "%a+" do
      add("flag jib %s %s", command, flag)
    end
  end
end

local headers = public_headers()
add_functions(headers)
add_layouts(headers)
add_symbols()
add_lua_names()
for _, section in ipairs(declared.sections()) do
  for _, setting in ipairs(section.settings) do
    add_setting(section.name .. "." .. setting.name, setting)
  end
end
add_flags()
table.sort(lines)
return lines
