-- The viewer's 2D cave: three rooms, which the view never leaves. rooms_duel.lua takes over near
-- the enemy.
---@type jib.RigFile
return {
  modes = { "follow_2d", "composer" },
  blend = { duration = 0.5 },
  bounds = {
    glide_time = 0.4,
    rooms = {
      { center = { 18, 7.5 }, size = { 36, 15 } },
      { center = { 48, 14 }, size = { 24, 28 } },
      { center = { 18, 21 }, size = { 36, 14 } },
    },
  },

  follow_2d = { ortho_size = 6, offset = { 0, 1 }, dead_zone = { 1.5, 2 }, lead = 0.4 },
  composer = {
    pitch = 0,
    ortho_size = 6,
    screen = { 0.5, 0.6 },
    dead_zone = { 0.1, 0.25 },
    lead = 0.5,
  },
}
