/* Runs the input as a script. Text that begins with "--" is a whole file: a mode, a filter or a rig
 * file. Any other bytes steer caller.lua through the binding, which random text would seldom reach.
 */
#include "usable.h"

#include <string.h>

static char caller[1 << 13];

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    FILE *file = fopen(CALLER_PATH, "rb");
    REQUIRE(file && fread(caller, 1, sizeof caller, file) < sizeof caller);
    return fclose(file);
}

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
    char text[8192] = "return {";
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
    jib_config config = {sizeof config, .read_file = no_file, .instruction_budget = 100000,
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
