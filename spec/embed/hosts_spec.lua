-- The games in examples/ run, and their cameras do what they are there to show.
local files = require "spec.support.files"
local geometry = require "spec.support.geometry"
local maths = require "spec.support.maths"
local outside = require "spec.embed.outside"
local path = require "pl.path"

local run, vec = outside.run, maths.vec

describe("the minimal host", function()
  it("ends a chase camera's lag behind", function()
    assert.contains(outside.MINIMAL_ENDS, run { files.build .. "/examples/minimal/minimal" })
  end)

  it("is the README's C, in under 30 lines", function()
    local source = files.read "examples/minimal/main.c"
    assert.contains(source, files.read "README.md")
    assert.between(1, 29, select(2, source:gsub("\n", "")))
  end)
end)

local bullet_game = files.build .. "/examples/bullet/bullet_game"
local with_bullet = path.exists(bullet_game) and describe or pending

with_bullet("the Bullet game", function()
  local YARD = geometry.box({ -12, 0, -12 }, { 12, 99, 12 })
  local standing, rolling = {}, {}

  setup(function()
    for _, row in ipairs(files.rows(run { bullet_game, "--trace" })) do
      row.position, row.ball = vec(row.x, row.y, row.z), vec(row.ball_x, row.ball_y, row.ball_z)
      row.rotation = maths.quat(row.qx, row.qy, row.qz, row.qw)
      row.near_plane, row.aspect = row.near, 1
      table.insert(row.player == 1 and standing or rolling, row)
    end
  end)

  it("casts through the player's own ball", function()
    assert.close(6, maths.gap(standing[1].position, standing[1].ball))
    assert.close(6, maths.gap(rolling[1].position, rolling[1].ball))
  end)

  it("comes in front of the gate as it passes, and goes back out", function()
    for frame, view in ipairs(standing) do
      local gate = geometry.box({ view.gate_x - 1.5, 0, 2.75 }, { view.gate_x + 1.5, 4, 3.25 })
      assert.is_false(geometry.blocks(gate, view.ball, view.position), "frame " .. frame)
    end
    local nearest = maths.range(standing, function(view)
      return view.z
    end)
    assert.close(2.75 - 0.3, nearest, 0.02)
    assert.close(standing[1].position, standing[#standing].position, 0.05)
  end)

  it("keeps the other view out of the wall that its player backs into", function()
    local _, farthest = maths.range(rolling, function(view, frame)
      assert.is_false(geometry.clips(YARD, view), "frame " .. frame)
      return view.z
    end)
    assert.between(11.69, 12, farthest)
  end)

  it("moves the ball in every frame, though it ticks in only a third of them", function()
    for frame = 10, 144 do
      assert.between(0.001, 0.06, rolling[frame].ball_z - rolling[frame - 1].ball_z)
    end
  end)
end)

outside.describe("LÖVE", function()
  local library = files.build .. "/lua/libjib.so"

  -- Left alone, LÖVE would show an error in its window and wait.
  local function love(folder)
    local fail = "function love.errorhandler(message) print(message) os.exit(1) end\n"
    files.write(folder .. "/main.lua", fail .. files.read(folder .. "/main.lua"))
    local environment = { "JIB_LIBRARY=" .. library, "XDG_DATA_HOME=" .. folder }
    return files.run { "env", environment[1], environment[2], "xvfb-run", "-a", "love", folder }
  end

  local function copy_of_example(main)
    local folder = files.folder()
    run { "cp", "-R", "examples/love/.", folder }
    assert(os.rename(folder .. "/main.lua", folder .. "/game.lua"))
    files.write(folder .. "/main.lua", main)
    return folder
  end

  it("plays the example, whose view keeps to its rooms and follows edits to its rig", function()
    local result = love(copy_of_example(files.read "spec/embed/love_driver.lua"))
    assert.equal(0, result.status, result.stdout .. result.stderr)
    local seen = {}
    for _, row in ipairs(files.rows(result.stdout)) do
      seen[row.moment] = row
    end
    -- In tiles of 32 pixels. The player starts at (3, 6) and walks 28 tiles to the right.
    local function assert_shows(moment, left, top, width, player)
      local view, bottom = seen[moment], top + width * 9 / 16
      assert.close({ left, top, 0 }, vec(view.left, view.top, 0) * (1 / 32), 0.01, moment)
      assert.close({ left + width, bottom, 0 }, vec(view.right, view.bottom, 0) * (1 / 32), 0.01)
      assert.close((player - left) / width * 960, view.player_x, 2, moment)
    end
    assert_shows("start", 0, 1.5, 16, 3)
    assert_shows("next room", 24, 1.5, 16, 31)
    assert_shows("edited", 27, 3.75, 8, 31)
    assert_shows("broken", 27, 3.75, 8, 31)
    assert.matches("rig.lua:%d+: unexpected symbol", result.stdout)
  end)

  it("takes the whole header, and is told when it has bound Jib to LuaJIT", function()
    local result = love(files.folder {
      ["jib.i"] = run { "cc", "-E", "-P", "-Icore/include", "lua/include/jib.h" },
      ["conf.lua"] = "function love.conf(t) t.window, t.modules.audio = nil, false end",
      ["main.lua"] = [[
        local ffi = require "ffi"
        ffi.cdef((love.filesystem.read "jib.i"))
        local config = ffi.new("jib_config", { size = ffi.sizeof "jib_config" })
        config.log = function(_, _, message) print(ffi.string(message)) end
        local runtime = ffi.new "jib_runtime *[1]"
        local status = ffi.load(os.getenv "JIB_LIBRARY").jib_create(config, runtime)
        print("refused:", status ~= 0 and runtime[0] == nil)
        love.event.quit()]],
    })
    assert.contains("bound to another Lua", result.stdout)
    assert.contains("refused:\ttrue", result.stdout)
  end)
end)
