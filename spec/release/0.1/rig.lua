return {
  modes = { "overhead.lua", "cockpit", { name = "far", script = "chase", cycle = false } },
  lens = { aspect = 16 / 9, near = 0.2 },
  collision = { enabled = true, probe_radius = 0.3, extend_rate = 3 },
  blend = { duration = 0.5, curve = "linear", rules = { { to = "cockpit", duration = 0 } } },
  overhead = { height = 20 },
  far = { offset = { 0, 4, 12 }, follow_rate = 5 },
}
