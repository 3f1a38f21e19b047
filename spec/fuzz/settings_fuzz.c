/* Sets each line, "name=text", on a rig. What is accepted must read back as it is written out, and
 * must leave the camera usable. */
#include "usable.h"

#include <string.h>

static void check_round_trip(jib_runtime *runtime, jib_rig rig, const char *name) {
    static char first[1 << 16], second[1 << 16];
    jib_setting_info info = {.size = sizeof info};
    REQUIRE(jib_rig_get(runtime, rig, name, &info) == JIB_OK);
    if (jib_setting_format(info.value, first, sizeof first) >= sizeof first)
        return;
    REQUIRE(jib_rig_set_value(runtime, rig, name, NULL) == JIB_OK);
    REQUIRE(jib_rig_set(runtime, rig, name, first) == JIB_OK);
    REQUIRE(jib_rig_get(runtime, rig, name, &info) == JIB_OK);
    jib_setting_format(info.value, second, sizeof second);
    REQUIRE(strcmp(first, second) == 0);
}

static bool follow(void *self, const jib_frame *frame, jib_pose *pose) {
    (void)self;
    *pose = jib_look_at((jib_vec3){0, 2, 6}, frame->target->position, 0);
    pose->ortho_size = frame->params[0]->as.boolean ? 5 : 0;
    return true;
}

/* A mode with a param of each type that the core's own settings lack. */
static void add_mode(jib_runtime *runtime, jib_rig rig) {
    static const jib_setting fields[] = {{"at", JIB_SETTING_VEC3},
                                         {"label", JIB_SETTING_TEXT, "nil"}};
    static const jib_setting item = {"stop", JIB_SETTING_RECORD, .fields = fields,
                                     .field_count = 2};
    static const jib_setting params[] = {
        {"flat", JIB_SETTING_BOOLEAN, "false"},
        {"text", JIB_SETTING_TEXT, "word"},
        {"point", JIB_SETTING_VEC2, "0,0"},
        {"stops", JIB_SETTING_LIST, "{}", .fields = &item, .field_count = 1}};
    jib_behaviour mode = {sizeof mode, .params = params, .param_count = 4, .update = follow,
                          .layers = JIB_LAYERS_EXTERIOR};
    REQUIRE(jib_rig_add_mode(runtime, rig, "a", &mode) == JIB_OK);
    REQUIRE(jib_rig_add_mode(runtime, rig, "b", &mode) == JIB_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    jib_runtime *runtime;
    jib_rig rig;
    REQUIRE(jib_create_core(NULL, &runtime) == JIB_OK);
    Set set = build_set(runtime);
    REQUIRE(jib_rig_create(runtime, set.director, "main", &rig) == JIB_OK);
    REQUIRE(jib_rig_set_target(runtime, rig, set.target) == JIB_OK);
    add_mode(runtime, rig);

    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    memcpy(text, data, size);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        char *equals = strchr(line, '=');
        if (!equals)
            continue;
        *equals = '\0';
        if (jib_rig_set(runtime, rig, line, equals + 1) == JIB_OK)
            check_round_trip(runtime, rig, line);
    }
    free(text);

    for (int frame = 0; frame < 4; frame++) {
        if (frame == 2)
            jib_rig_next_mode(runtime, rig);
        film_frame(runtime, set, frame);
    }
    jib_destroy(runtime);
    return 0;
}
