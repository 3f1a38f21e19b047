/* Stopping a script that has filled the heap, so that its memory comes free for the others. */
#ifndef JIB_EVICTION_H
#define JIB_EVICTION_H

#include "vm.h"

/* Stops every use of the script that `hog` belongs to, until it is saved again. With `tell`, it
 * also reports why. */
void jib_evict(Vm *vm, const Account *hog, bool tell);

#endif
