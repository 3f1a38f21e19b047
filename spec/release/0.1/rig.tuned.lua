-- Tuning saved by jib view (2897de92). Once edited, it is never overwritten.
return {
  base = "rig.lua",
  name = "rig",
  overhead = {
    height = 30,
    rate = 8,
  },
}
