/* Rig files. Applying one brings a rig in line with it and keeps whatever already matches, so
 * loading and reloading are the same thing. rig_file.c has the chain of bases and the rig's own
 * properties, rig_file_modes.c its modes and filters, and rig_file_settings.c its settings. */
#ifndef JIB_RIG_FILE_H
#define JIB_RIG_FILE_H

#include "instance.h"

enum { MAX_BASES = 8 };

/* The keys of a rig file that are not sections of settings. */
#define RIG_FILE_KEYS "base|name|modes|filters|target|priority|active|clock"

typedef struct RigFile {
    Script *chain[MAX_BASES + 1]; /* the file, its base, that one's base and so on */
    size_t count;
    /* As last applied. What the game has changed since stands until the file changes it too. */
    char target[NAME_SIZE];
    int32_t priority;
    bool active;
} RigFile;

/* An entry of a rig file, with the place in the chain of the file that has it. */
typedef struct Entry {
    const jib_value *value; /* null if none has */
    size_t depth;
} Entry;

/* Null for a rig that was not made from a file. */
static inline RigFile *rig_file_of(const Rig *rig) {
    const Instance *rules = jib_instance_of(&rig->rules);
    return rules ? rules->rig_file : NULL;
}

Entry jib_rig_file_entry(const RigFile *file, const char *key);

/* Puts the runtime's message down to the line of a file that sets `key`, within `outer`. */
jib_status jib_rig_file_blame(Vm *vm, jib_status status, const Script *script, const char *outer,
                              const char *key);

/* `name` is a path or a built-in's name. */
jib_status jib_rig_file_apply(Vm *vm, Rig *rig, const char *name);

/* Null is allowed. */
void jib_rig_file_free(Vm *vm, RigFile *file);

jib_status jib_apply_modes(Vm *vm, Rig *rig, const RigFile *file);

/* Adds the filters that the file gives every mode to one that the game has added. */
jib_status jib_apply_common_filters(Vm *vm, Mode *mode, const RigFile *file);

/* Adds a script as a filter of `mode`, or if that is null as the mode `*added`. A null `name` is
 * the script's stem. */
jib_status jib_add_script(Vm *vm, Rig *rig, Mode *mode, const char *name, const char *script,
                          Mode **added);

/* Refuses a setting that the rig lacks or cannot take. */
jib_status jib_check_file_settings(Vm *vm, const Rig *rig, const RigFile *file);

/* Passes over such settings. */
jib_status jib_apply_file_settings(Rig *rig, const RigFile *file);

#endif
