-- Runs `jib view` on a private X server and works it as a person would, through xdotool. It learns
-- what happened from the window's title, its pixels, standard error and the files it writes.
local busted = require "busted"
local files = require "spec.support.files"
local quote = require("pl.utils").quote_arg

local Window = { width = 800, height = 480 }
Window.__index = Window

local patience = 30 -- s; only a failing spec waits this long
local server, opened = nil, {}

-- Starts a program that ends by itself if busted is killed. Closing `pipe` waits for it.
local function spawn(words, folder)
  local command = "echo $$; cd %s && exec timeout 300 %s 2>stderr.log"
  local pipe = assert(io.popen(command:format(quote(folder), quote(words))))
  return { pipe = pipe, id = pipe:read "l" }
end

local function stop(process)
  if io.type(process.pipe) == "file" then
    os.execute("kill " .. process.id)
    process.pipe:close()
  end
end

local function start_server()
  local folder, screen = files.folder(), ("%dx%dx24"):format(Window.width, Window.height)
  server =
    spawn({ "Xvfb", "-displayfd", "1", "-noreset", "-fbdir", ".", "-screen", "0", screen }, folder)
  server.display = "DISPLAY=:" .. assert(server.pipe:read "l", "Xvfb did not start")
  server.screen = folder .. "/Xvfb_screen0"
end

-- Busted's `describe`, with an X server for the specs inside. A build with no window skips them.
function Window.describe(name, specs)
  if files.read(files.build .. "/CMakeCache.txt"):find "\nJIB_VIEWER:BOOL=OFF" then
    return busted.pending(name)
  end
  busted.describe(name, function()
    busted.lazy_setup(start_server)
    busted.lazy_teardown(function()
      stop(server)
    end)
    busted.after_each(function()
      while #opened > 0 do
        stop(table.remove(opened))
      end
    end)
    specs()
  end)
end

-- The width and height of a PNG file.
function Window.picture_size(path)
  local kind, width, height = string.unpack(">xc3xxxxxxxxxxxxI4I4", files.read(path))
  assert(kind == "PNG")
  return width, height
end

local function xdotool(...)
  return files.run({ "env", server.display, "xdotool", ... }).stdout
end

-- Opens `jib view ARGUMENTS` in `folder` or a new one. It fills the screen.
function Window.open(arguments, folder)
  folder = folder or files.folder()
  local program = { "env", server.display, files.build .. "/jib", "view", table.unpack(arguments) }
  local window = setmetatable(spawn(program, folder), Window)
  window.folder = folder
  table.insert(opened, window)
  window:wait_for_title "Jib - "
  window:send("mousemove", 200, 150)
  return window
end

-- Runs xdotool commands, such as ("key", "ctrl+s").
function Window.send(_, ...)
  local words = { ... }
  for i, word in ipairs(words) do
    words[i] = tostring(word)
  end
  xdotool(table.unpack(words))
end

function Window.title(_)
  return xdotool("search", "--name", "^Jib - ", "getwindowname")
end

function Window:log()
  return files.read(self.folder .. "/stderr.log")
end

function Window:wait(what, condition)
  local deadline = os.time() + patience
  while not condition() do
    if os.time() > deadline then
      error(("waited in vain for %s\ntitle: %s\n%s"):format(what, self:title(), self:log()), 2)
    end
    os.execute "sleep 0.02"
  end
end

function Window:wait_for_title(part)
  self:wait(part, function()
    return self:title():find(part, 1, true)
  end)
end

-- Waits until the log has matched `pattern` `count` times, or once, and returns that match.
function Window:wait_for_log(pattern, count)
  local matches
  self:wait(pattern, function()
    matches = {}
    for match in self:log():gmatch(pattern) do
      table.insert(matches, match)
    end
    return #matches >= (count or 1)
  end)
  return matches[count or 1]
end

-- Returns once the window has drawn frames that saw all earlier input: the speed keys' round trips
-- prove it, however loaded the machine is.
function Window:settle()
  self:send("key", "bracketright")
  self:wait_for_title "speed 2"
  self:send("key", "bracketleft")
  self:wait("normal speed", function()
    return not self:title():find "speed"
  end)
end

function Window:drag(from_x, from_y, to_x, to_y)
  self:send("mousemove", from_x, from_y, "mousedown", 1)
  self:settle()
  self:send("mousemove", to_x, to_y)
  self:settle()
  self:send("mouseup", 1)
  self:settle()
end

-- Where a patch of four pixels by two has `color` (0xRRGGBB) within a few levels; nil if nowhere.
-- The search is of the whole screen, or from a corner on.
function Window.find(_, color, left, top)
  local image = files.read(server.screen) -- in XWD's format: a header, a palette, then the pixels
  local start = #image - 4 * Window.width * Window.height + 1
  local function matches(x, y)
    local b, g, r =
      image:byte(start + 4 * (y * Window.width + x), start + 4 * (y * Window.width + x) + 2)
    return math.abs(r - (color >> 16))
        + math.abs(g - (color >> 8 & 255))
        + math.abs(b - (color & 255))
      < 24
  end
  for y = top or 0, Window.height - 2 do
    for x = left or 0, Window.width - 4 do
      if matches(x, y) and matches(x + 3, y) and matches(x, y + 1) and matches(x + 3, y + 1) then
        return x, y
      end
    end
  end
end

-- Quits with the Escape key, and returns the exit status and the log.
function Window:close()
  self:send("key", "Escape")
  return select(3, self.pipe:close()), self:log()
end

function Window:rows(name)
  return files.rows(files.read(self.folder .. "/" .. name))
end

return Window
