-- The viewer's helicopter: a heavy chase camera that banks, sways and shudders with the airframe.
-- A wreck is watched from further off until the respawn.
local sequence = require "jib.sequence"

---@type jib.RigFile
local rig = {
  modes = {
    "chase",
    "cockpit",
    "orbit",
    "onboard",
    "composer",
    { name = "spotter", script = "fixed", filters = { "auto_zoom", "handheld" } },
    "top_down",
    "free_fly",
    { name = "wreck", script = "orbit", cycle = false },
  },
  lens = { near = 0.15, far = 4000 },
  collision = {
    enabled = true,
    probe_radius = 0.6,
    min_distance = 3,
    extend_rate = 1.5,
    feeler_time = 0.4,
  },
  feel = { bank_roll = 0.3, horizon_lock = 0.4, sway = 0.05, head_sway = 0.004, fov_kick = 0.3 },
  shake = { enabled = true, full_speed = 38, rotation = 4 },
  blend = {
    duration = 0.9,
    rules = { { to = "spotter", duration = 0 }, { from = "spotter", duration = 0 } },
  },

  chase = { offset = { 0, 3.4, 11 }, follow_rate = 9, fov = 52, full_speed = 38, orbit = true },
  cockpit = { fov = 72 },
  orbit = { distance = 18, min_distance = 8, max_distance = 80, heading_rate = 1.5 },
  onboard = { yaw = 8, fov = 75 },
  composer = {
    inherit = true,
    distance = 45,
    pitch = -35,
    lead = 0.4,
    max_lead = 12,
    dead_zone = { 0.15, 0.15 },
  },
  spotter = {
    position = { 30, 95, 170 },
    dead_zone = { 0, 0 },
    lead = 0.5,
    max_lead = 20,
    fov = 12,
  },
  auto_zoom = { fill = 0.3 },
  handheld = { stiffness = 120, damping = 16 },
  top_down = { distance = 150, min_distance = 60, max_distance = 900 },
  free_fly = { speed = 30 },
  wreck = { inherit = true, distance = 24, pitch = -30, heading_rate = 0 },
}

return sequence.attach(rig, {
  wrecked = function(shot)
    shot:blend("wreck", 1.2)
    shot:wait_for "respawned"
    shot:return_to_play(1.2)
  end,
})
