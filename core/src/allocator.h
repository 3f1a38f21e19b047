/* The host's allocator, with a count of what passes through it. */
#ifndef JIB_ALLOCATOR_H
#define JIB_ALLOCATOR_H

#include <stddef.h>
#include <stdint.h>

typedef struct Allocator {
    void *(*allocate)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
    uint64_t calls;
    uint64_t bytes;
} Allocator;

/* Null if the host refuses. The block is not cleared. */
static inline void *host_allocate(Allocator *allocator, size_t size) {
    void *block = allocator->allocate(allocator->user, NULL, 0, size);
    allocator->calls++;
    allocator->bytes += block ? size : 0;
    return block;
}

static inline void host_free(Allocator *allocator, void *block, size_t size) {
    if (!block)
        return;
    allocator->allocate(allocator->user, block, size, 0);
    allocator->calls++;
    allocator->bytes -= size;
}

#endif
