/* The commands that need no window. Each returns the exit status. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "new.h"

int run_command(const Options *options);
int check_command(const Options *options);

#endif
