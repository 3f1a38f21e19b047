-- The viewer's 2D cave: three rooms, which the view never leaves.
---@type jib.RigFile
return {
  modes = { "follow_2d" },
  follow_2d = { ortho_size = 6 },
  bounds = {
    glide_time = 0.3,
    rooms = {
      { center = { 18, 7.5 }, size = { 36, 15 } },
      { center = { 48, 14 }, size = { 24, 28 } },
      { center = { 18, 21 }, size = { 36, 14 } },
    },
  },
}
