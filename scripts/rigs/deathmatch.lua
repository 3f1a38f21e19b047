-- The default cameras and a kill-cam. The game emits "killed" with { killer = a target }.
---@type jib.RigFile
return {
  base = "default",
  modes = { "chase", "cockpit", "orbit", { script = "kill_cam", cycle = false } },
  blend = { duration = 0.5 },

  on_event = function(_, frame, name, payload)
    if name == "killed" then
      frame.rig:set_mode("kill_cam", { args = payload })
    end
  end,
}
