-- The viewer's cars, alone or in split screen.
---@type jib.RigFile
return {
  modes = { "chase", "cockpit", "orbit" },
  lens = { far = 3000, max_horizontal_fov = 115 },
  collision = { enabled = true, probe_radius = 0.35 },
  shake = { enabled = true, idle_amplitude = 0, rpm_amplitude = 0.003, speed_amplitude = 0.008 },
  blend = { duration = 0.6 },

  chase = { offset = { 0, 2, 5 }, follow_rate = 14, orbit = true },
}
