std = "lua54"
max_line_length = 100
self = false -- a hook need not use its `self`
exclude_files = { "build*/", ".tools/" }

-- By name, as `--std` on the command line would cancel a `std = "+busted"` here.
local busted = {
  read_globals = {
    "after_each", "assert", "before_each", "describe", "finally", "it", "lazy_setup",
    "lazy_teardown", "pending", "setup", "teardown",
  },
}
files["spec"] = busted
files["examples/mode/*_spec.lua"] = busted
files["lua/types"] = { unused_args = false, ignore = { "241" } } -- declarations have no bodies
