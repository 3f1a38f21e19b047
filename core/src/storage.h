/* What the runtime keeps things in. All of it comes from the pool, and a function that returns
 * null or an error has already set the message. */
#ifndef JIB_STORAGE_H
#define JIB_STORAGE_H

#include "jib/base.h"

/* Cleared. */
void *jib_allocate(jib_runtime *runtime, size_t size);
void jib_free(jib_runtime *runtime, void *block);
size_t jib_block_size(const void *block);
char *jib_copy_text(jib_runtime *runtime, const char *text);

/* `block`, or a copy with at least twice the room if it holds less than `size`. */
void *jib_grow(jib_runtime *runtime, void *block, size_t size);

/* Text that can be the sink of a jib_append_fn. */
typedef struct Buffer {
    jib_runtime *runtime;
    char *text; /* ends with a zero, or is null while empty */
    size_t length;
    bool failed;
} Buffer;

void jib_buffer_append(void *sink, const char *bytes, size_t count);

/* Pointers, in the order they were added. */
typedef struct List {
    void **items;
    size_t count;
} List;

jib_status jib_list_add(jib_runtime *runtime, List *list, void *item);
void jib_list_remove(List *list, const void *item);

/* Moves an item that the list holds to `index`. */
void jib_list_move(List *list, void *item, size_t index);

/* In a list of structs that begin with their name's characters. */
void *jib_list_find(const List *list, const char *name);

/* Finds the struct of that name, or adds a cleared one of `size` bytes. */
jib_status jib_list_named(jib_runtime *runtime, List *list, const char *name, size_t size,
                          void **out);

/* Frees the items too. */
void jib_list_free(jib_runtime *runtime, List *list);

/* Cleared memory for temporaries, which lasts until the runtime's `scratch` is unwound past it. */
void *jib_scratch(jib_runtime *runtime, size_t size);
void jib_scratch_unwind(jib_runtime *runtime, void *mark);

typedef enum IdKind { ID_TARGET, ID_DIRECTOR, ID_RIG, ID_MESH } IdKind;

/* Hands out ids and maps them back. A slot whose generations have run out is never used again. */
typedef struct IdTable {
    struct IdSlot *slots;
    uint32_t count;
    uint32_t first_free; /* its index + 1 */
} IdTable;

jib_status jib_id_issue(jib_runtime *runtime, IdKind kind, void *object, uint32_t *out);
void jib_id_retire(jib_runtime *runtime, uint32_t id);

/* Null, and no message, for an id that is not a live one of that kind. */
void *jib_id_object(const jib_runtime *runtime, IdKind kind, uint32_t id);

#endif
