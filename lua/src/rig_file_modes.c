/* A rig file's modes and filters. Those that it still lists keep their state, and those that the
 * game added are left alone. */
#include "path.h"
#include "rig_file.h"

#include <stdio.h>
#include <string.h>

typedef struct Listing {
    char name[NAME_SIZE], path[PATH_SIZE];
    bool cycle;
    const jib_value *filters; /* or null */
} Listing;

/* A list of modes or filters, with the file that holds it. */
typedef struct Roster {
    const jib_value *items;
    size_t count;
    const Script *script;
    jib_script_kind kind;
} Roster;

static Roster roster_of(const jib_value *list, const Script *script, jib_script_kind kind) {
    return (Roster){list ? list->as.list.items : NULL, list ? list->as.list.count : 0, script,
                    kind};
}

static Roster roster_in(const RigFile *file, jib_script_kind kind) {
    Entry entry = jib_rig_file_entry(file, kind == JIB_MODE_SCRIPT ? "modes" : "filters");
    return roster_of(entry.value, entry.value ? file->chain[entry.depth] : NULL, kind);
}

/* A script's own error names its own file. */
static jib_status blame(Vm *vm, jib_status status, const Roster *roster) {
    if (!status || status == JIB_ERROR_SCRIPT)
        return status;
    return jib_rig_file_blame(vm, status, roster->script, NULL,
                              roster->kind == JIB_MODE_SCRIPT ? "modes" : "filters");
}

static jib_status parse_listing(Vm *vm, const Roster *roster, const jib_value *item, Listing *out) {
    jib_runtime *runtime = vm->runtime;
    const jib_value *script = item, *name = NULL, *cycle = NULL;
    out->filters = NULL;
    if (item->type == JIB_RECORD) {
        bool is_mode = roster->kind == JIB_MODE_SCRIPT;
        TRY(jib_check_keys(runtime, item, is_mode ? "a mode's entry" : "a filter's entry",
                           is_mode ? "script|name|cycle|filters" : "script|name"));
        TRY(jib_typed_field(runtime, item, "script", JIB_TEXT, &script));
        TRY(jib_typed_field(runtime, item, "name", JIB_TEXT, &name));
        TRY(jib_typed_field(runtime, item, "cycle", JIB_BOOLEAN, &cycle));
        TRY(jib_typed_field(runtime, item, "filters", JIB_LIST, &out->filters));
    }
    if (!script || script->type != JIB_TEXT)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT,
                        "an entry is a built-in's name, a path, or a table with one as `script`");
    TRY(jib_script_path(vm, script->as.text, script_path(roster->script), roster->kind, out->path));
    jib_stem(out->path, out->name);
    if (name) {
        TRY(jib_check_name(runtime, name->as.text, "an entry's name"));
        (void)snprintf(out->name, sizeof out->name, "%s", name->as.text);
    }
    out->cycle = !cycle || cycle->as.boolean;
    return JIB_OK;
}

static jib_status read_listing(Vm *vm, const Roster *roster, size_t index, Listing *out) {
    jib_status status = parse_listing(vm, roster, &roster->items[index], out);
    return blame(vm, status == JIB_ERROR_SCRIPT ? JIB_ERROR_ARGUMENT : status, roster);
}

static bool is_from_file(const Stage *stage) {
    const Instance *instance = jib_instance_of(stage);
    return instance && instance->listed;
}

/* Where the roster lists this stage's script under its name; -1 if it does not. */
static int place_in(Vm *vm, const Roster *roster, const Stage *stage, Listing *out) {
    for (size_t i = 0; i < roster->count; i++)
        if (!read_listing(vm, roster, i, out) && strcmp(out->name, stage->section->name) == 0 &&
            strcmp(out->path, script_path(jib_instance_of(stage)->script)) == 0)
            return (int)i;
    return -1;
}

/* First, so that their names are free for whatever takes their place. */
static void remove_unlisted(Vm *vm, Rig *rig, const Roster *modes, const Roster *common) {
    for (size_t i = rig->modes.count; i-- > 0;) {
        Mode *mode = rig->modes.items[i];
        Listing listing = {0}, unused;
        bool from_file = is_from_file(main_stage(mode));
        if (from_file && place_in(vm, modes, main_stage(mode), &listing) < 0) {
            jib_remove_mode(rig, mode);
            continue;
        }
        Roster own = roster_of(listing.filters, modes->script, JIB_FILTER_SCRIPT);
        for (size_t j = mode->stages.count; j-- > 1;) {
            Stage *filter = mode->stages.items[j];
            if (is_from_file(filter) && place_in(vm, &own, filter, &unused) < 0 &&
                place_in(vm, common, filter, &unused) < 0)
                jib_remove_stage(mode, filter);
        }
    }
}

jib_status jib_add_script(Vm *vm, Rig *rig, Mode *mode, const char *name, const char *script,
                          Mode **added) {
    jib_script_kind kind = mode ? JIB_FILTER_SCRIPT : JIB_MODE_SCRIPT;
    Script *opened;
    jib_behaviour behaviour;
    TRY(jib_script_open(vm, script, NULL, kind, &opened));
    char stem[NAME_SIZE];
    jib_stem(script_path(opened), stem);
    TRY(jib_instance_create(vm, opened, kind, &behaviour));
    name = name ? name : stem;
    jib_status status =
        mode ? jib_add_filter(mode, name, &behaviour) : jib_add_mode(rig, name, &behaviour, added);
    if (status)
        behaviour.destroy(behaviour.self);
    return status;
}

/* Puts the roster's filters in the mode's chain from `*place` on. */
static jib_status place_filters(Vm *vm, Mode *mode, const Roster *roster, size_t *place) {
    for (size_t i = 0; i < roster->count; i++, ++*place) {
        Listing listing;
        TRY(read_listing(vm, roster, i, &listing));
        Stage *filter = NULL;
        for (size_t j = mode->stages.count; j-- > *place;) {
            Stage *stage = mode->stages.items[j];
            if (is_from_file(stage) && strcmp(stage->section->name, listing.name) == 0)
                filter = stage;
        }
        if (!filter) {
            TRY(blame(vm, jib_add_script(vm, mode->rig, mode, listing.name, listing.path, NULL),
                      roster));
            filter = mode->stages.items[mode->stages.count - 1];
            jib_instance_of(filter)->listed = true;
        }
        jib_list_move(&mode->stages, filter, *place);
    }
    return JIB_OK;
}

static jib_status apply_filters(Vm *vm, Mode *mode, const Roster *own, const RigFile *file) {
    Roster common = roster_in(file, JIB_FILTER_SCRIPT);
    size_t place = 1;
    TRY(place_filters(vm, mode, own, &place));
    TRY(place_filters(vm, mode, &common, &place));
    for (size_t i = mode->stages.count; i-- > place;)
        if (is_from_file(mode->stages.items[i]))
            jib_remove_stage(mode, mode->stages.items[i]);
    return JIB_OK;
}

jib_status jib_apply_common_filters(Vm *vm, Mode *mode, const RigFile *file) {
    return apply_filters(vm, mode, &(Roster){0}, file);
}

static jib_status place_mode(Vm *vm, Rig *rig, const Roster *modes, size_t index,
                             const RigFile *file) {
    Listing listing;
    TRY(read_listing(vm, modes, index, &listing));
    if (jib_list_find(&(List){rig->modes.items, index}, listing.name))
        return blame(vm,
                     jib_fail(vm->runtime, JIB_ERROR_ARGUMENT,
                              "two modes are called '%s'; give one a `name`", listing.name),
                     modes);
    Mode *mode = jib_list_find(&rig->modes, listing.name);
    if (!mode) {
        jib_status status = jib_add_script(vm, rig, NULL, listing.name, listing.path, &mode);
        if (status)
            return blame(vm, status, modes);
        jib_instance_of(main_stage(mode))->listed = true;
    }
    main_stage(mode)->behaviour.skip_cycle = !listing.cycle;
    jib_list_move(&rig->modes, mode, index);
    Roster own = roster_of(listing.filters, modes->script, JIB_FILTER_SCRIPT);
    return apply_filters(vm, mode, &own, file);
}

jib_status jib_apply_modes(Vm *vm, Rig *rig, const RigFile *file) {
    Roster modes = roster_in(file, JIB_MODE_SCRIPT), common = roster_in(file, JIB_FILTER_SCRIPT);
    char current[NAME_SIZE];
    (void)snprintf(current, sizeof current, "%s", rig->mode ? rig->mode->name : "");
    remove_unlisted(vm, rig, &modes, &common);
    for (size_t i = 0; i < modes.count; i++)
        TRY(place_mode(vm, rig, &modes, i, file));
    for (size_t i = modes.count; i < rig->modes.count; i++)
        TRY(jib_apply_common_filters(vm, rig->modes.items[i], file));

    /* A mode that was given another script stays the current one. */
    rig->mode = jib_list_find(&rig->modes, current);
    if (!rig->mode && rig->modes.count)
        rig->mode = rig->modes.items[0];
    return JIB_OK;
}
