local Window = require "spec.viewer.window"
local files = require "spec.support.files"

local function sum(rows, column)
  local total = 0
  for _, row in ipairs(rows) do
    total = total + (tonumber(row[column]) or 0)
  end
  return total
end

Window.describe("playing in the window", function()
  it("takes keys and the mouse, and the recording replays to the same bytes", function()
    local folder = files.folder()
    local window = Window.open({ "--record", "take.csv", "--out", "live.csv" }, folder)
    window:send("keydown", "space", "keydown", "w", "key", "c")
    window:wait_for_title "helicopter - cockpit"
    window:drag(200, 150, 250, 130)
    window:send("click", 4, "click", 4, "key", "c", "key", "p", "key", "period")
    window:wait_for_title "helicopter - orbit"
    window:send("keyup", "space", "keyup", "w", "key", "p")
    window:settle()
    assert.equal(0, window:close())

    -- A point of mouse movement is 0.2 degrees.
    local take = window:rows "take.csv"
    assert.close(10, sum(take, "look_x"))
    assert.close(4, sum(take, "look_y"))
    assert.equal(2, sum(take, "zoom"))
    assert.is_true(sum(take, "jib.move_forward") > 0)

    local replay = { "run", "--scene", "helicopter", "--take", "take.csv", "--out", "again.csv" }
    assert.equal(0, files.jib(replay, folder).status)
    assert.equal(files.read(folder .. "/live.csv"), files.read(folder .. "/again.csv"))
  end)

  it("drives itself until a player takes over, in any scene and at any size", function()
    local window = Window.open({ "--scene", "rooms" }, files.folder())
    assert.matches("rooms .* autopilot", window:title())
    window:send("key", "d")
    window:wait_for_title "playing"
    window:send("key", "t")
    window:wait_for_title "autopilot"
    window:send("key", "4")
    window:wait_for_title "character"

    window:send("search", "--name", "^Jib - ", "windowsize", 300, 200)
    window:settle()
    window:send("key", "F12")
    window:wait_for_log "Saved jib%-1%.png"
    assert.equal(0, window:close())
    assert.same({ 300, 200 }, { Window.picture_size(window.folder .. "/jib-1.png") })
  end)

  it("draws each target of a take, by whatever name, as a box of its size", function()
    local take = "t,x,y,z,boss.x,boss.y,boss.z,event\n0,0,0,0,3,0,0,"
      .. '"rename player hero; size hero vec3(2, 2, 2); size boss vec3(2, 2, 2)"\n9,0,0,0,3,0,0,\n'
    local window = Window.open({ "--take", "take.csv" }, files.folder { ["take.csv"] = take })
    window:wait("an orange box and a blue one", function()
      return window:find(0xFF5630, 0, 140) and window:find(0x3195E3, 0, 140)
    end)
    window:send("key", "ctrl+s")
    window:wait_for_log "no tuning to save"
    assert.equal(0, window:close())
  end)

  it("saves a tuning that starts in the mode of --mode, and emits a typed event", function()
    local window = Window.open { "--mode", "orbit" }
    window:send("key", "ctrl+s")
    window:wait_for_log "Saved helicopter%.tuned%.lua"
    assert.equal("orbit", dofile(window.folder .. "/helicopter.tuned.lua").modes[1].name)

    -- The box takes a few frames to get the keyboard. Until then these keys do nothing.
    window:send("key", "ctrl+g")
    window:wait("the box to take the keyboard", function()
      window:send("key", "z", "sleep", 0.1, "key", "Return", "sleep", 0.1, "key", "ctrl+g")
      return window:log():find "Emitted z"
    end)
  end)

  it("limits the frame rate and injects hitches", function()
    local window = Window.open({ "--scene", "rooms", "--hz", "20", "--record", "t.csv" })
    window:send("key", "g")
    window:settle()
    window:close()
    local take, longest = window:rows "t.csv", 0
    for i = 2, #take do
      assert.is_true(take[i].real_dt > 0.049)
      longest = math.max(longest, take[i].real_dt)
    end
    assert.is_true(longest > 0.2)
  end)

  it("records on a key, saves the take, and reviews it in another mode", function()
    local window = Window.open { "--scene", "helicopter", "--mode", "chase" }
    window:send("key", "c")
    window:wait_for_title "cockpit"
    window:send("key", "r")
    window:wait_for_title "cockpit - recording"
    window:settle()
    window:send("key", "r")
    window:wait_for_title "cockpit - replay"
    window:send("key", "p", "key", "c", "key", "ctrl+t")
    window:wait_for_title "orbit - replay, paused"
    window:wait_for_log "Saved take%-1%.csv"
    assert.is_true(#window:rows "take-1.csv" > 1)
    window:send("key", "l")
    window:wait_for_title "orbit - autopilot"
    assert.equal(0, window:close())
  end)
end)
