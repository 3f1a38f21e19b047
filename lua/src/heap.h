/* Lua's memory. Each block is charged to the script that asked for it, so that when the cap is
 * reached the script that holds the most is stopped, whichever one happened to ask last.
 * Scripts may keep three quarters of the cap; the rest is room for their garbage. */
#ifndef JIB_HEAP_H
#define JIB_HEAP_H

#include "budget.h"

#include <stddef.h>

/* What all versions of one script hold. It lasts until its last block and its last user go. */
typedef struct Account {
    size_t bytes, users;
} Account;

typedef struct Heap {
    uint64_t cap, string_bytes;
    size_t refused;  /* the size of the last request, if it was refused; Lua may ask again */
    Overrun reason;  /* for that refusal */
    bool placed;     /* vm->failure has the line at which the present call was refused */
    Account *hog;    /* found to have filled the heap, in the present call */
    int full_cycles; /* of the collector, in a row, that left too much behind */
} Heap;

static inline void heap_start(Heap *heap) {
    heap->refused = 0;
    heap->placed = false;
    heap->hog = NULL;
}

/* A lua_Alloc on the runtime's pool. */
void *jib_allocate_for_lua(void *self, void *block, size_t old_size, size_t new_size);

/* Adds a user to `account`, or to a new one if that is null. Null if there is no memory. */
Account *jib_account_open(struct Vm *vm, Account *account);

/* Null is allowed. */
void jib_account_close(struct Vm *vm, Account *account);

/* Once a frame: hurries the collector while the heap is nearly full, so that a slow leak is found
 * without a pause. Returns the account to blame if collecting does not help; otherwise null. */
Account *jib_heap_tend(struct Vm *vm);

#endif
