-- The viewer's character: third person, indoors. character_dais.lua takes over near the dais.
---@type jib.RigFile
return {
  modes = { "shoulder", "orbit", "lock_on", "first_person", "free_fly" },
  collision = { enabled = true, probe_radius = 0.25, feeler_time = 0.5 },
  blend = { duration = 0.6, path = "cylindrical", rules = { { from = "rail", duration = 1.2 } } },

  orbit = {
    inherit = true,
    distance = 4.5,
    max_distance = 12,
    heading_rate = 0,
    hold_to_look = false,
    recenter_rate = 0,
  },
  lock_on = { enemy = "guard", distance = 4 },
  free_fly = { speed = 4 },
}
