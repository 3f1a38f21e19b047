-- The rig of a game that names no rig file.
---@type jib.RigFile
return {
  modes = { "chase", "cockpit", "orbit" },
  -- The orbit may be anywhere, and a straight line from there would lose the target.
  blend = {
    rules = { { from = "orbit", path = "spherical" }, { to = "orbit", path = "spherical" } },
  },
}
