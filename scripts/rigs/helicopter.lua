-- The viewer's helicopter: a heavy chase camera that banks, sways and shudders with the airframe.
---@type jib.RigFile
return {
  modes = { "chase", "cockpit", "orbit" },
  lens = { near = 0.15, far = 4000 },
  collision = { enabled = true, probe_radius = 0.6, min_distance = 3, extend_rate = 1.5 },
  feel = { bank_roll = 0.3, horizon_lock = 0.4, sway = 0.05, head_sway = 0.004, fov_kick = 0.3 },
  shake = { enabled = true, full_speed = 38, rotation = 4 },
  blend = { duration = 0.9 },

  chase = { offset = { 0, 2.6, 12 }, follow_rate = 6, fov = 55, full_speed = 38, orbit = true },
  cockpit = { fov = 72 },
  orbit = { distance = 18, min_distance = 8, max_distance = 80, heading_rate = 1.5 },
}
