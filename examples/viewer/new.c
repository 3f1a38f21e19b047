/* Writes a new script, and the two files that give editors Jib's completion. */
#include "new.h"

#include "buffer.h"
#include "stage.h"

#include <jib.h>

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char starter[] = {
#include "starter.inc"
};

static const char editor_settings[] = "{\n"
                                      "  \"runtime.version\": \"Lua 5.4\",\n"
                                      "  \"workspace.library\": [\"types\"]\n"
                                      "}\n";

static const char types_path[] = "types/jib.lua";

/* By its whole path, or by its stem; modes come before the other kinds. */
static const char *builtin_text(const char *name) {
    static const char *const folders[] = {"", "modes/", "filters/", "rigs/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        char wanted[256];
        snprintf(wanted, sizeof wanted, "%s%s%s", folders[i], name,
                 has_extension(name, ".lua") ? "" : ".lua");
        const char *path, *text;
        for (size_t j = 0; (path = jib_builtin_at(j, &text)); j++)
            if (strcmp(path, wanted) == 0)
                return text;
    }
    return NULL;
}

static bool refuse_builtin(const char *name, Failure *failure) {
    char list[1024] = "";
    const char *path;
    for (size_t i = 0; (path = jib_builtin_at(i, NULL)); i++) {
        size_t used = strlen(list);
        if (strncmp(path, "modes/", 6) == 0)
            snprintf(list + used, sizeof list - used, "%s%.*s", used ? ", " : "",
                     (int)strlen(path) - 10, path + 6);
    }
    return FAIL(failure, "no built-in is called '%s'; the modes are %s", name, list);
}

/* Makes any folders on the way. A file that exists is left alone. */
static bool create_file(const char *path, const char *text, Failure *failure) {
    char folder[PATH_MAX];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    FILE *file = fopen(path, "wbx");
    if (!file)
        return FAIL(failure, "%s: %s", path,
                    errno == EEXIST ? "exists already, and is left as it is" : strerror(errno));
    bool written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && written)
        return true;
    failure_set(failure, "%s: %s", path, strerror(errno));
    unlink(path);
    return false;
}

static bool create_if_missing(const char *script, const char *name, const char *text,
                              Failure *failure) {
    const char *slash = strrchr(script, '/');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - script) : 0, script, name);
    return access(path, F_OK) == 0 || create_file(path, text, failure);
}

/* A mode is called by its file's stem, and the runtime knows which names it refuses. */
static bool is_usable_name(const char *path, Failure *failure) {
    Stage stage;
    Options trial = {0};
    if (!stage_open(&stage, &trial, NULL, NULL, failure))
        return false;
    bool usable = jib_provide_file(stage.runtime, path, starter, strlen(starter)) == JIB_OK &&
                  jib_rig_load_mode(stage.runtime, stage.rig, NULL, path) == JIB_OK;
    if (!usable)
        failure_set(failure, "%s", jib_error(stage.runtime));
    stage_close(&stage);
    return usable;
}

bool new_script(const char *path, const char *builtin, Failure *failure) {
    const char *text = builtin ? builtin_text(builtin) : starter;
    if (!text)
        return refuse_builtin(builtin, failure);
    return is_usable_name(path, failure) && create_file(path, text, failure) &&
           create_if_missing(path, ".luarc.json", editor_settings, failure) &&
           create_if_missing(path, types_path, builtin_text(types_path), failure);
}

int new_command(const Options *options) {
    const char *name = options->files.items[0];
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", name, has_extension(name, ".lua") ? "" : ".lua");
    Failure failure;
    if (!new_script(path, options->from, &failure))
        return failure_print(&failure);
    const char *quote = strpbrk(path, " ()&;") ? "'" : "";
    printf("Wrote %s; .luarc.json and %s beside it give editors completion.\n"
           "  jib check %s%s%s\n",
           path, types_path, quote, path, quote);
    if (!options->from || strstr(builtin_text(options->from), "jib.Mode"))
        printf("  jib view --mode %s%s%s\n", quote, path, quote);
    return EXIT_DONE;
}
