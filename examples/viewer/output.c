/* Replaces files atomically. */
#include "output.h"

#include "buffer.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_inode(&first, &second);
}

/* The path of `name` as seen from the folder that holds `path`. */
static char *beside(const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    int folder = slash ? (int)(slash + 1 - path) : 0;
    size_t size = (size_t)folder + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%.*s%s", folder, path, name);
    return joined;
}

/* Unlike realpath, this follows a link to a file that is yet to be made. */
static char *follow_links(const char *path) {
    char *place = strdup(path), link[PATH_MAX];
    for (int i = 0; place && i < MAX_LINKS; i++) {
        ssize_t length = readlink(place, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *next = beside(place, link);
        free(place);
        place = next;
    }
    return place;
}

static FILE *open_draft(Output *output, mode_t permissions) {
    output->place = follow_links(output->path);
    char *draft = output->place ? beside(output->place, ".jib-XXXXXX") : NULL;
    int descriptor = draft ? mkstemp(draft) : -1;
    if (descriptor < 0) {
        free(draft);
        return NULL;
    }
    output->draft = draft;
    fchmod(descriptor, permissions);
    return fdopen(descriptor, "wb");
}

static FILE *open_stream(Output *output) {
    if (strcmp(output->path, "-") == 0)
        return stdout;
    struct stat file, standard;
    if (stat(output->path, &file) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return errno == ENOENT ? open_draft(output, 0666 & ~mask) : NULL;
    }
    /* /dev/stdout may lead to a file that the shell has open, and that must stay the same file. */
    if (!S_ISCHR(file.st_mode) || strcmp(output->path, "/dev/stdout") == 0) {
        if (fstat(STDOUT_FILENO, &standard) == 0 && same_inode(&file, &standard))
            return stdout;
    }
    if (!S_ISREG(file.st_mode))
        return fopen(output->path, "wb");
    return access(output->path, W_OK) == 0 ? open_draft(output, file.st_mode & 0777) : NULL;
}

static bool give_up(Output *output, Failure *failure) {
    failure_set(failure, "%s: cannot write: %s", output->path, strerror(errno));
    output_discard(output);
    return false;
}

bool output_open(Output *output, const char *path, Failure *failure) {
    *output = (Output){.path = path};
    output->stream = open_stream(output);
    return output->stream || give_up(output, failure);
}

bool output_commit(Output *output, Failure *failure) {
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return give_up(output, failure);
    if (output->draft &&
        (fsync(fileno(output->stream)) != 0 || rename(output->draft, output->place) != 0))
        return give_up(output, failure);
    free(output->draft);
    output->draft = NULL;
    output_discard(output);
    return true;
}

void output_discard(Output *output) {
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    if (output->draft)
        unlink(output->draft);
    free(output->draft);
    free(output->place);
    *output = (Output){0};
}

bool output_open_flag(Output *output, const char *flag, const char *path, const Options *options,
                      Failure *failure) {
    if (!output_open(output, path, failure))
        return false;
    bool is_input = (options->take && same_file(path, options->take)) ||
                    (options->level && same_file(path, options->level));
    if (!output->place || !(is_input || has_extension(output->place, ".lua")))
        return true;
    output_discard(output);
    return FAIL(failure, "%s %s would overwrite an input or a script", flag, path);
}
