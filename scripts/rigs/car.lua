-- The viewer's cars, alone or in split screen.
---@type jib.RigFile
return {
  modes = { "vehicle_orbit", "onboard", "cockpit", "chase", "group" },
  lens = { far = 3000, max_horizontal_fov = 128 },
  collision = { enabled = true, probe_radius = 0.35, feeler_time = 0.4, ignore_width = 2 },
  feel = { horizon_lock = 0.5, head_sway = 0.003 },
  shake = { enabled = true, idle_amplitude = 0, rpm_amplitude = 0.003, speed_amplitude = 0.008 },
  blend = { duration = 0.6 },

  vehicle_orbit = {
    distance = 7.2,
    pitch = -13,
    tilt = 3,
    fov = 58,
    speed_fov = 18,
    full_speed = 46,
    recenter_rate = 2,
  },
  chase = { offset = { 0, 1.6, 4.5 }, follow_rate = 12, full_speed = 46, orbit = true },
  group = {
    members = { { target = "player" }, { target = "rival" } },
    fit = "both",
    pitch = -50,
    inherit = true,
    margin = 0.3,
  },
}
