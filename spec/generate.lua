-- `scripts/dev generate`. It only ever adds to the recorded interface.
local files = require "spec.support.files"
package.cpath = files.build .. "/lua/?.so;" .. package.cpath
local Set = require "pl.Set"
local stringx = require "pl.stringx"

files.write("docs/settings.md", require "spec.docs.settings_page")

local record = "spec/release/interface.txt"
local interface = require "spec.release.interface"
local lines = Set.values(Set(stringx.splitlines(files.read(record))) + Set(interface))
table.sort(lines)
files.write(record, table.concat(lines, "\n") .. "\n")
files.clean_up()
