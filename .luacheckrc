std = "lua54"
max_line_length = 100
self = false -- a hook need not use its `self`
exclude_files = { "build*/", ".tools/" }

files["spec"] = { std = "+busted" }
files["examples/mode/*_spec.lua"] = { std = "+busted" }
files["lua/types"] = { unused_args = false, ignore = { "241" } } -- declarations have no bodies
