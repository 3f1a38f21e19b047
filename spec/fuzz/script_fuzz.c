/* Runs the input as a script. Text that begins with "--" is a whole file: a mode, a filter or a rig
 * file. Any other bytes choose calls into the binding, which random text would seldom reach. */
#include "usable.h"

#include <string.h>

/* Each step takes a function, method, field or operator, and applies it to earlier results. */
static const char caller[] =
    "local jib, bytes = require 'jib', require 'bytes'\n"
    "local function words(text)\n"
    "  local list, from = {}, 1\n"
    "  for i = 1, #text do\n"
    "    if text:byte(i) == 32 then list[#list + 1], from = text:sub(from, i - 1), i + 1 end\n"
    "  end\n"
    "  return list\n"
    "end\n"
    "local names = words 'x y z w length distance normalized limited dot cross lerp angles unpack "
    "forward right up heading inverse slerp position rotation fov ortho_size near far look_at "
    "pivot with project value goal step retarget reset shift velocity name alive speed size "
    "acceleration telemetry point ahead anchor move mode live priority active room aim set_mode "
    "next_mode back set_priority set_active set_target set_aim get set confine input comfort rig "
    "rigs target targets previous blend curve args strength envelope duration direction radius "
    "channels center chase fuzzed player echo linear trauma lens.fov lens.near bounds.rooms "
    "blend.curve blend.duration collision.enabled chase.offset %s%q%5.2f '\n"
    "local functions = { pairs, next, tostring, print, setmetatable, getmetatable, rawget,\n"
    "  function(a, b) return a + b, a - b end, function(a, b) return a * b end,\n"
    "  function(a, b) return a / b, -a end, function(a, b) return a == b end,\n"
    "  function(a, b, c) a[b] = c end, function(...) return { ... } end }\n"
    "for _, library in ipairs { jib, table, string, coroutine, { math.random } } do\n"
    "  for _, member in pairs(library) do functions[#functions + 1] = member end\n"
    "end\n"
    "local at = 0\n"
    "local function byte() at = at + 1 return bytes[at] or 0 end\n"
    "local function pick(list) return list[byte() % #list + 1] end\n"
    "local function update(self, frame)\n"
    "  self.pool = self.pool or { 0, 1, -1, 0.5, 90, 1e-300, 1e-20, 1e15, -1e15, 1e300, 0 / 0,\n"
    "    math.mininteger, math.maxinteger, true, false, '', {}, { 0, 1 }, frame, frame.rig,\n"
    "    frame.target, jib.values, jib.vec3(0, 0), jib.vec3(0, 1), jib.vec3(1e15, 2, 3),\n"
    "    jib.angles(0), jib.angles(180, 90), jib.damper(0), jib.spring(jib.angles(0)),\n"
    "    jib.look_at(jib.vec3(0, 2, 6), jib.vec3(0, 0)) }\n"
    "  local pool = self.pool\n"
    "  local function arguments(count)\n"
    "    if count > 0 then return pick(byte() < 200 and pool or names), arguments(count - 1) end\n"
    "  end\n"
    "  local steps = {\n"
    "    function() return pick(functions)(arguments(byte() % 6)) end,\n"
    "    function() local o = pick(pool) return o[pick(names)](o, arguments(byte() % 5)) end,\n"
    "    function() return pick(pool)[pick(names)] end,\n"
    "    function() return { [pick(names)] = pick(pool), [pick(names)] = pick(pool) } end }\n"
    "  for _ = 1, at < #bytes and 12 or 0 do\n"
    "    local worked, result = pcall(pick(steps))\n"
    "    if worked and result ~= nil then pool[#pool + 1] = result end\n"
    "    if worked and getmetatable(result) == 'pose' then self.pose = result end\n"
    "  end\n"
    "  return self.pose or pool[30]\n"
    "end\n"
    "return { update = update }\n";

static bool no_file(void *user, const char *path, jib_append_fn append, void *sink) {
    (void)user, (void)path, (void)append, (void)sink;
    return false;
}

static bool echo(void *user, const jib_value *args, jib_value *result) {
    (void)user;
    *result = *args;
    return true;
}

static void provide_bytes(jib_runtime *runtime, const uint8_t *data, size_t size) {
    char text[4096] = "return {";
    size_t length = strlen(text);
    for (size_t i = 0; i < size && length < sizeof text - 8; i++)
        length += (size_t)snprintf(text + length, 8, "%d,", data[i]);
    text[length++] = '}';
    REQUIRE(jib_provide_file(runtime, "bytes.lua", text, length) == JIB_OK);
}

static jib_status load(jib_runtime *runtime, Set set, jib_rig *rig) {
    jib_script_kind kind;
    jib_status status = jib_identify(runtime, "fuzzed.lua", &kind);
    if (status || kind == JIB_RIG_SCRIPT)
        return status ? status : jib_rig_load(runtime, set.director, "fuzzed.lua", set.target, rig);
    REQUIRE(jib_rig_create(runtime, set.director, "main", rig) == JIB_OK);
    REQUIRE(jib_rig_set_target(runtime, *rig, set.target) == JIB_OK);
    if (kind == JIB_MODE_SCRIPT)
        status = jib_rig_load_mode(runtime, *rig, NULL, "fuzzed.lua");
    if (!status)
        status = jib_rig_load_mode(runtime, *rig, NULL, "chase");
    if (!status && kind == JIB_FILTER_SCRIPT)
        status = jib_rig_load_filter(runtime, *rig, NULL, "fuzzed.lua");
    return status;
}

/* Saves the script again without its last byte, which is as good as an edit. */
static void film(jib_runtime *runtime, Set set, jib_rig rig, const char *text, size_t length) {
    film_frame(runtime, set, 0);
    REQUIRE(jib_emit(runtime, 0, "poke", NULL) == JIB_OK);
    REQUIRE(jib_target_warp(runtime, set.target, (jib_vec3){1, 2, 3}) == JIB_OK);
    film_frame(runtime, set, 1);
    REQUIRE(jib_provide_file(runtime, "fuzzed.lua", text, length - 1) == JIB_OK);
    REQUIRE(jib_reload(runtime, 1, NULL) == JIB_OK && jib_reload(runtime, 1, NULL) == JIB_OK);
    film_frame(runtime, set, 2);
    REQUIRE(jib_rig_next_mode(runtime, rig) == JIB_OK);
    film_frame(runtime, set, 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_file = size >= 2 && memcmp(data, "--", 2) == 0;
    const char *text = is_file ? (const char *)data : caller;
    size_t length = is_file ? size : strlen(caller);
    jib_config config = {sizeof config, .read_file = no_file, .instruction_budget = 50000,
                         .memory_cap = 512 << 10};
    jib_runtime *runtime;
    jib_rig rig;
    REQUIRE(jib_create(&config, &runtime) == JIB_OK);
    Set set = build_set(runtime);
    REQUIRE(jib_set_function(runtime, "echo", echo, NULL) == JIB_OK);
    REQUIRE(jib_set_drawing(runtime, true) == JIB_OK);
    provide_bytes(runtime, data, is_file ? 0 : size);

    jib_status status = jib_provide_file(runtime, "fuzzed.lua", text, length);
    status = status ? status : load(runtime, set, &rig);
    REQUIRE(is_file || status == JIB_OK);
    if (!status)
        film(runtime, set, rig, text, length);
    jib_destroy(runtime);
    return 0;
}
