-- The viewer's character: third person, indoors.
---@type jib.RigFile
return {
  modes = { "orbit", "cockpit" },
  collision = { enabled = true, probe_radius = 0.25 },
  blend = { duration = 0.5 },

  orbit = { distance = 4, heading_rate = 1.5 },
}
