/* `jib view`: the window. */
#ifndef VIEW_H
#define VIEW_H

#include "options.h"

/* Returns the exit status. */
int view_command(const Options *options);

#endif
