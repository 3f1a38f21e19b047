/* The commands of a take's `event` column: a verb and its values, with ';' before the next. Each is
 * one API call, made in Jib's own conventions. docs/takes.md lists them. */
#include "director.h"
#include "impulse.h"

#include <string.h>

enum { MAX_ARGUMENTS = 4 };

typedef struct Command {
    jib_runtime *runtime;
    jib_director director;
    jib_rig rig;
    jib_target target;
    const jib_value *args; /* after the rig or target */
} Command;

static const jib_value *or_null(const jib_value *value) {
    return value->type == JIB_NIL ? NULL : value;
}

static jib_status emit(Command c) {
    return jib_emit(c.runtime, c.director, c.args[0].as.text, or_null(&c.args[1]));
}

static jib_status value(Command c) {
    return jib_set_value(c.runtime, c.args[0].as.text, &c.args[1]);
}

static jib_status impulse(Command c) {
    jib_impulse read;
    TRY(jib_impulse_read(c.runtime, &c.args[0], &read));
    return jib_add_impulse(c.runtime, c.director, &read);
}

static jib_status suspend(Command c) {
    jib_view view = {sizeof view, c.args[0].as.vector, c.args[1].as.rotation, c.args[2].as.number,
                     c.args[3].as.number};
    return jib_director_suspend(c.runtime, c.director, or_null(&c.args[0]) ? &view : NULL);
}

static jib_status resume(Command c) {
    return jib_director_resume(c.runtime, c.director);
}

static jib_status head(Command c) {
    return jib_director_set_head(c.runtime, c.director, c.args[0].as.vector, c.args[1].as.rotation);
}

static jib_status mode(Command c) {
    const jib_value *blend = jib_value_field(&c.args[1], "blend");
    const jib_value *curve = jib_value_field(&c.args[1], "curve");
    if ((blend && blend->type != JIB_NUMBER) || (curve && curve->type != JIB_TEXT))
        return jib_fail(c.runtime, JIB_ERROR_ARGUMENT, "blend must be a number and curve a text");
    jib_switch how = {sizeof how, blend != NULL, blend ? blend->as.number : 0,
                      curve ? curve->as.text : NULL, jib_value_field(&c.args[1], "args")};
    return jib_rig_set_mode(c.runtime, c.rig, c.args[0].as.text, &how);
}

static jib_status next(Command c) {
    return jib_rig_next_mode(c.runtime, c.rig);
}

static jib_status back(Command c) {
    return jib_rig_back(c.runtime, c.rig);
}

static jib_status restart(Command c) {
    return jib_rig_restart(c.runtime, c.rig);
}

static jib_status priority(Command c) {
    return jib_rig_set_priority(c.runtime, c.rig,
                                (int32_t)clamp(c.args[0].as.number, INT32_MIN, INT32_MAX));
}

static jib_status active(Command c) {
    return jib_rig_set_active(c.runtime, c.rig, c.args[0].as.boolean);
}

static jib_status follow(Command c) {
    return jib_rig_set_target(c.runtime, c.rig, c.args[0].as.target);
}

static jib_status set(Command c) {
    return jib_rig_set_value(c.runtime, c.rig, c.args[0].as.text, &c.args[1]);
}

static jib_status take_yaw(Command c) {
    return jib_rig_take_yaw(c.runtime, c.rig, &(double){0});
}

static jib_status size(Command c) {
    return jib_target_set_size(c.runtime, c.target, c.args[0].as.vector);
}

static jib_status anchor(Command c) {
    return jib_target_set_anchor(c.runtime, c.target, c.args[0].as.text, c.args[1].as.vector,
                                 or_null(&c.args[2]) ? c.args[2].as.rotation : NO_ROTATION);
}

static jib_status telemetry(Command c) {
    return jib_target_set_telemetry(c.runtime, c.target, c.args[0].as.text, c.args[1].as.number);
}

static jib_status rename_target(Command c) {
    return jib_target_rename(c.runtime, jib_id_object(c.runtime, ID_TARGET, c.target),
                             c.args[0].as.text);
}

static jib_status destroy(Command c) {
    return jib_target_destroy(c.runtime, c.target);
}

typedef struct Verb {
    const char *name;
    enum { NO_SUBJECT, RIG, TARGET } subject;
    /* A letter for each value: text, number, boolean, vector, quaternion, Target, or any. Those
     * after '?' may be left out. */
    const char *takes;
    const char *usage;
    jib_status (*run)(Command command);
} Verb;

static const Verb verbs[] = {
    {"emit", NO_SUBJECT, "t?a", "NAME [PAYLOAD]", emit},
    {"value", NO_SUBJECT, "t?a", "NAME [VALUE]", value},
    {"impulse", NO_SUBJECT, "a", "{ strength = METRES, ... }", impulse},
    {"suspend", NO_SUBJECT, "?vqnn", "[vec3(...) quat(...) FOV ORTHO_SIZE]", suspend},
    {"resume", NO_SUBJECT, "", "", resume},
    {"head", NO_SUBJECT, "vq", "vec3(...) quat(...)", head},
    {"mode", RIG, "t?a", "RIG NAME [{ blend = SECONDS, curve = TEXT, args = VALUE }]", mode},
    {"next", RIG, "", "RIG", next},
    {"back", RIG, "", "RIG", back},
    {"restart", RIG, "", "RIG", restart},
    {"priority", RIG, "n", "RIG NUMBER", priority},
    {"active", RIG, "b", "RIG true|false", active},
    {"follow", RIG, "?T", "RIG [target(NAME)]", follow},
    {"set", RIG, "t?a", "RIG SETTING [VALUE]", set},
    {"take_yaw", RIG, "", "RIG", take_yaw},
    {"size", TARGET, "v", "TARGET vec3(...)", size},
    {"anchor", TARGET, "tv?q", "TARGET NAME vec3(...) [quat(...)]", anchor},
    {"telemetry", TARGET, "tn", "TARGET NAME NUMBER", telemetry},
    {"rename", TARGET, "t", "TARGET NAME", rename_target},
    {"destroy", TARGET, "", "TARGET", destroy},
};

static jib_status find_verb(jib_runtime *runtime, const jib_value *word, const Verb **out) {
    if (word->type != JIB_TEXT)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "a command starts with a word, not %s",
                        jib_value_type_name(word));
    for (*out = verbs; *out < verbs + COUNT(verbs); ++*out)
        if (strcmp((*out)->name, word->as.text) == 0)
            return JIB_OK;
    Suggestion suggestion = {word->as.text};
    for (size_t i = 0; i < COUNT(verbs); i++)
        jib_suggest(&suggestion, verbs[i].name);
    return jib_fail(runtime, JIB_ERROR_ARGUMENT, "unknown command '%s'%s", word->as.text,
                    suggestion.text);
}

static bool fits(const Verb *verb, const jib_value *args) {
    static const char letters[] = {
        [JIB_BOOLEAN] = 'b',  [JIB_NUMBER] = 'n', [JIB_TEXT] = 't',  [JIB_VECTOR] = 'v',
        [JIB_ROTATION] = 'q', [JIB_TARGET] = 'T', [JIB_RECORD] = 'a'};
    bool optional = false;
    if (verb->subject != NO_SUBJECT && (args++)->type != JIB_TEXT)
        return false;
    for (const char *letter = verb->takes; *letter; letter++) {
        optional |= *letter == '?';
        if (*letter == '?')
            continue;
        if (args->type == JIB_NIL ? !optional : *letter != 'a' && *letter != letters[args->type])
            return false;
        args++;
    }
    return args->type == JIB_NIL;
}

/* "" is the director's first rig, or the take's main target. */
static jib_status find_subject(Command *command, const Verb *verb, const Director *director) {
    const char *name = (command->args++)->as.text;
    if (verb->subject == TARGET) {
        command->target = *name ? jib_target_find(command->runtime, name) : command->target;
        if (!jib_target_name(command->runtime, command->target))
            return jib_fail(command->runtime, JIB_ERROR_NOT_FOUND, "there is no target called '%s'",
                            name);
        return JIB_OK;
    }
    const Rig *rig = jib_list_find(&director->rigs, name);
    command->rig = *name ? (rig ? rig->id : 0) : jib_rig_at(command->runtime, director->id, 0);
    if (!command->rig)
        return jib_fail(command->runtime, JIB_ERROR_NOT_FOUND, "there is no rig called '%s'", name);
    return JIB_OK;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static jib_status run_next(Command command, const Director *director, const char **text) {
    jib_value words[2 + MAX_ARGUMENTS + 1] = {0}; /* the verb, its subject, its values, and a nil */
    size_t count = 0;
    for (; **text && **text != ';' && count + 1 < COUNT(words); *text = skip_spaces(*text))
        TRY(jib_value_parse(command.runtime, text, &words[count++]));
    const Verb *verb;
    TRY(find_verb(command.runtime, &words[0], &verb));
    if (!fits(verb, &words[1]) || (**text && **text != ';'))
        return jib_fail(command.runtime, JIB_ERROR_ARGUMENT, "expected: %s %s", verb->name,
                        verb->usage);
    command.args = &words[1];
    jib_status status =
        verb->subject == NO_SUBJECT ? JIB_OK : find_subject(&command, verb, director);
    status = status ? status : verb->run(command);
    return status ? jib_fail_within(command.runtime, status, verb->name) : JIB_OK;
}

jib_status jib_take_command(jib_runtime *runtime, jib_director id, jib_target target,
                            const char *text) {
    Director *director;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_director(runtime, id, &director));
    TRY(jib_require(runtime, text, "the text"));

    Space hosts = runtime->space;
    jib_space_init(&runtime->space, (jib_conventions){0});
    jib_status status = JIB_OK;
    while (!status && *(text += strspn(text, "; \t\r\n"))) {
        void *mark = runtime->scratch;
        status = run_next((Command){runtime, id, 0, target}, director, &text);
        jib_scratch_unwind(runtime, mark);
    }
    runtime->space = hosts;
    return status;
}
