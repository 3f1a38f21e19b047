-- A 2D Jib camera for LÖVE, through LuaJIT's FFI. It knows nothing of this game, so copy it.
local ffi = require "ffi"
local love = require "love"

require("jit").off(true, true) -- Jib calls back into Lua, which compiled code must not lead to

-- A struct that starts with its size may stop at the last field that we use.
ffi.cdef [[
  typedef struct jib_runtime jib_runtime;
  typedef struct { double x, y, z; } jib_vec3;
  typedef struct { float x, y, z, w; } jib_quat;
  typedef struct {
    int right, up, forward;
    double units_per_metre;
    bool horizontal_fov, view_looks_along_plus_z;
    int depth;
  } jib_conventions;
  typedef void (*jib_append_fn)(void *sink, const char *bytes, size_t count);
  typedef struct {
    size_t size;
    jib_conventions conventions;
    void *user, *allocate;
    void (*log)(void *user, int level, const char *message);
    bool (*read_file)(void *user, const char *path, jib_append_fn append, void *sink);
  } jib_config;
  typedef struct { size_t size; jib_vec3 position; jib_quat rotation; } jib_target_state;
  typedef struct {
    size_t size;
    jib_vec3 position;
    jib_quat rotation;
    double fov, ortho_size;
  } jib_view;
  enum { JIB_Y_DOWN_2D = 4 };

  jib_conventions jib_preset_conventions(int preset);
  int jib_create(const jib_config *config, jib_runtime **out);
  const char *jib_error(const jib_runtime *);
  int jib_target_create(jib_runtime *, const char *name, uint32_t *out);
  int jib_target_submit(jib_runtime *, uint32_t target, const jib_target_state *state);
  int jib_target_crash(jib_runtime *, uint32_t target, double magnitude);
  int jib_director_create(jib_runtime *, uint32_t *out);
  int jib_director_set_aspect(jib_runtime *, uint32_t director, double aspect);
  int jib_director_read(jib_runtime *, uint32_t director, jib_view *out);
  int jib_rig_load(jib_runtime *, uint32_t director, const char *file, uint32_t target,
                   uint32_t *out);
  int jib_reload(jib_runtime *, double elapsed, bool *reloaded);
  int jib_update(jib_runtime *, double dt, double real_dt, double tick_fraction);

  void *dlopen(const char *path, int flags);
  enum { RTLD_NOW = 2, RTLD_DEEPBIND = 8 };
]]

-- Loaded plainly, Jib's calls to Lua 5.4 would reach LÖVE's LuaJIT, which has the same names.
local library = os.getenv "JIB_LIBRARY" or "libjib.so.0"
ffi.C.dlopen(library, ffi.C.RTLD_NOW + ffi.C.RTLD_DEEPBIND)
local C = ffi.load(library)

---A zeroed struct with its size filled in.
---@param name string
---@return any
local function sized(name)
  return ffi.new(name, { size = ffi.sizeof(name) })
end

local function log(_, _, message)
  print(ffi.string(message))
end

-- Through LÖVE, so that scripts are found inside a .love archive too.
local function read_file(_, path, append, sink)
  local text = love.filesystem.read(ffi.string(path))
  if text then
    append(sink, text, #text)
  end
  return text ~= nil
end

---@class LoveCamera
---@field runtime any
---@field target integer
---@field director integer
---@field state any
---@field view any
local Camera = {}
Camera.__index = Camera

---@param status integer
function Camera:check(status)
  if status ~= 0 then
    error(ffi.string(C.jib_error(self.runtime)), 2)
  end
end

---A camera that lasts as long as the game.
---@param rig_file string
---@param pixels_per_metre number
---@return LoveCamera
function Camera.new(rig_file, pixels_per_metre)
  local self = setmetatable({ state = sized "jib_target_state", view = sized "jib_view" }, Camera)
  self.state.rotation.w = 1

  local config, runtime = sized "jib_config", ffi.new "jib_runtime *[1]"
  config.conventions = C.jib_preset_conventions(C.JIB_Y_DOWN_2D)
  config.conventions.units_per_metre = pixels_per_metre
  config.log, config.read_file = log, read_file
  self:check(C.jib_create(config, runtime))
  self.runtime = runtime[0]

  local id = ffi.new "uint32_t[1]"
  self:check(C.jib_target_create(self.runtime, "player", id))
  self.target = id[0]
  self:check(C.jib_director_create(self.runtime, id))
  self.director = id[0]
  self:check(C.jib_rig_load(self.runtime, self.director, rig_file, self.target, id))
  return self
end

---@param x number Where the player is, in the world's pixels
---@param y number
---@param dt number
function Camera:follow(x, y, dt)
  local width, height = love.graphics.getDimensions()
  self.state.position.x, self.state.position.y = x, y
  self:check(C.jib_target_submit(self.runtime, self.target, self.state))
  self:check(C.jib_director_set_aspect(self.runtime, self.director, width / height))
  -- A script's error goes to the log and leaves the view usable, so the game plays on.
  C.jib_reload(self.runtime, dt, nil)
  C.jib_update(self.runtime, dt, dt, 1)
  self:check(C.jib_director_read(self.runtime, self.director, self.view))
end

---@param magnitude number
function Camera:shake(magnitude)
  self:check(C.jib_target_crash(self.runtime, self.target, magnitude))
end

---What is drawn after this is in the world's pixels.
function Camera:apply()
  local width, height = love.graphics.getDimensions()
  local view = self.view
  love.graphics.translate(width / 2, height / 2)
  love.graphics.scale(height / 2 / view.ortho_size)
  love.graphics.rotate(-2 * math.atan(view.rotation.z / view.rotation.w))
  love.graphics.translate(-view.position.x, -view.position.y)
end

return Camera
