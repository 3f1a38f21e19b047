/* Takes that are recorded to a file. */
#ifndef JIB_RECORD_H
#define JIB_RECORD_H

#include "vm.h"

/* Writes and ends the recording that jib_record began, if there is one. */
jib_status jib_finish_take(Vm *vm);

#endif
