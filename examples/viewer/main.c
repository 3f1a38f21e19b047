/* The jib program: films takes, shows scenes, and checks and starts scripts. */
#include "commands.h"

#include <jib.h>

#ifdef JIB_WITH_VIEWER
#include "window/view.h"
#else
static int view_command(const Options *options) {
    (void)options;
    return failure_print(&(Failure){"this build has no window; configure with -DJIB_VIEWER=ON"});
}
#endif

int main(int argc, char **argv) {
    Options options;
    Failure failure;
    if (!options_parse(&options, argc, argv, &failure))
        return failure_print(&failure);
    switch (options.command) {
    case COMMAND_RUN:
        return run_command(&options);
    case COMMAND_VIEW:
        return view_command(&options);
    case COMMAND_CHECK:
        return check_command(&options);
    case COMMAND_NEW:
        return new_command(&options);
    case COMMAND_HELP:
        options_print_help(stdout);
        break;
    case COMMAND_VERSION:
        printf("jib %d.%d.%d\n", jib_version() / 10000, jib_version() / 100 % 100,
               jib_version() % 100);
        break;
    }
    return EXIT_DONE;
}
