/* Settings that are valid one by one but do nothing, and code that no flight reaches. */
#include "inspect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const jib_value *setting(const Stage *stage, const char *name) {
    jib_setting_info info = {.size = sizeof info};
    return jib_rig_get(stage->runtime, stage->rig, name, &info) == JIB_OK ? info.value : NULL;
}

static bool names_own_camera(const Stage *stage, const char *pattern) {
    jib_rig_info rig = {.size = sizeof rig, .name = ""};
    jib_rig_read(stage->runtime, stage->rig, &rig);
    size_t length = strlen(rig.name);
    bool qualified = strncmp(pattern, rig.name, length) == 0 && pattern[length] == '.';
    return strcmp(pattern, "*") == 0 || strcmp(pattern, rig.name) == 0 ||
           stage_has_mode(stage, stage->rig, qualified ? pattern + length + 1 : pattern);
}

/* Only a note, as the game may load other rigs beside this one. */
static void inspect_rule_end(const Stage *stage, const jib_value *pattern, Verdict *verdict) {
    if (!pattern || pattern->type != JIB_TEXT || names_own_camera(stage, pattern->as.text))
        return;
    char message[256];
    snprintf(message, sizeof message, "a blend rule names '%s'", pattern->as.text);
    verdict_note(verdict, message,
                 ", which is not this rig or one of its modes; it does nothing unless another rig "
                 "answers to that");
}

void inspect_settings(const Stage *stage, Verdict *verdict) {
    const jib_value *enabled = setting(stage, "collision.enabled");
    const jib_value *mask = setting(stage, "collision.mask");
    if (enabled && mask && enabled->as.boolean && mask->as.number == 0)
        verdict_fault(
            verdict,
            "collision is enabled but collision.mask is empty, so nothing blocks the camera", "");

    const jib_value *rules = setting(stage, "blend.rules");
    for (size_t i = 0; rules && i < rules->as.list.count; i++) {
        inspect_rule_end(stage, jib_value_field(&rules->as.list.items[i], "from"), verdict);
        inspect_rule_end(stage, jib_value_field(&rules->as.list.items[i], "to"), verdict);
    }
}

void inspect_listeners(Verdict *verdict) {
    Buffer source = {0};
    Failure unread; /* a built-in's name is no path */
    if (buffer_read(&source, verdict->file, &unread) && buffer_append(&source, "", 1) &&
        (strstr(source.bytes, "on_event") || strstr(source.bytes, "jib.sequence")))
        verdict_note(
            verdict,
            "handlers and sequences that wait for the game's events were not tried; to try "
            "them, give --take a take with `emit NAME` in its `event` column",
            "");
    free(source.bytes);
}
