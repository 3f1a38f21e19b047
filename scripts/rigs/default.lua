-- The rig of a game that names no rig file.
---@type jib.RigFile
return {
  modes = { "chase", "cockpit", "orbit" },
}
