/* Blocks, buffers, lists, scratch memory and ids. */
#include "storage.h"

#include "runtime.h"

#include <string.h>

/* Precedes every block, and keeps it aligned. */
typedef struct Header {
    _Alignas(16) size_t size;
    void *earlier_scratch;
} Header;

static Header *header_of(const void *block) {
    return (Header *)block - 1;
}

void *jib_allocate(jib_runtime *runtime, size_t size) {
    Header *header = jib_pool_take(&runtime->pool, sizeof(Header) + size);
    if (!header) {
        jib_out_of_memory(runtime);
        return NULL;
    }
    header->size = size;
    return memset(header + 1, 0, size);
}

size_t jib_block_size(const void *block) {
    return block ? header_of(block)->size : 0;
}

void jib_free(jib_runtime *runtime, void *block) {
    if (block)
        jib_pool_give(&runtime->pool, header_of(block), sizeof(Header) + jib_block_size(block));
}

char *jib_copy_text(jib_runtime *runtime, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = jib_allocate(runtime, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *jib_grow(jib_runtime *runtime, void *block, size_t size) {
    size_t held = jib_block_size(block);
    if (size <= held)
        return block;
    void *larger = jib_allocate(runtime, size > 2 * held ? size : 2 * held);
    if (larger && block) {
        memcpy(larger, block, held);
        jib_free(runtime, block);
    }
    return larger;
}

void jib_buffer_append(void *sink, const char *bytes, size_t count) {
    Buffer *buffer = sink;
    char *text =
        buffer->failed ? NULL : jib_grow(buffer->runtime, buffer->text, buffer->length + count + 1);
    buffer->failed = !text;
    if (!text)
        return;
    memcpy(text + buffer->length, bytes, count);
    buffer->text = text;
    buffer->length += count;
    text[buffer->length] = '\0';
}

jib_status jib_list_add(jib_runtime *runtime, List *list, void *item) {
    void **items = jib_grow(runtime, list->items, (list->count + 1) * sizeof *items);
    if (!items)
        return JIB_ERROR_MEMORY;
    list->items = items;
    items[list->count++] = item;
    return JIB_OK;
}

void jib_list_remove(List *list, const void *item) {
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == item) {
            memmove(&list->items[i], &list->items[i + 1], (--list->count - i) * sizeof item);
            return;
        }
    }
}

void jib_list_move(List *list, void *item, size_t index) {
    jib_list_remove(list, item);
    memmove(&list->items[index + 1], &list->items[index], (list->count++ - index) * sizeof item);
    list->items[index] = item;
}

void *jib_list_find(const List *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], name) == 0)
            return list->items[i];
    return NULL;
}

jib_status jib_list_named(jib_runtime *runtime, List *list, const char *name, size_t size,
                          void **out) {
    enum { MAX_NAMES = 1024 };
    TRY(jib_check_name(runtime, name, "the name"));
    *out = jib_list_find(list, name);
    if (*out)
        return JIB_OK;
    if (list->count == MAX_NAMES)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "'%s' is one more than the %d names allowed",
                        name, MAX_NAMES);
    *out = jib_allocate(runtime, size);
    if (!*out || jib_list_add(runtime, list, *out)) {
        jib_free(runtime, *out);
        return JIB_ERROR_MEMORY;
    }
    memcpy(*out, name, strlen(name) + 1);
    return JIB_OK;
}

void jib_list_free(jib_runtime *runtime, List *list) {
    for (size_t i = 0; i < list->count; i++)
        jib_free(runtime, list->items[i]);
    jib_free(runtime, list->items);
    *list = (List){0};
}

void *jib_scratch(jib_runtime *runtime, size_t size) {
    void *block = jib_allocate(runtime, size);
    if (block) {
        header_of(block)->earlier_scratch = runtime->scratch;
        runtime->scratch = block;
    }
    return block;
}

void jib_scratch_unwind(jib_runtime *runtime, void *mark) {
    while (runtime->scratch != mark) {
        void *block = runtime->scratch;
        runtime->scratch = header_of(block)->earlier_scratch;
        jib_free(runtime, block);
    }
}

/* An id is a slot's index, then a kind, then a generation that starts at 1. */
enum { INDEX_BITS = 16, KIND_BITS = 2, GENERATION_SHIFT = INDEX_BITS + KIND_BITS };
#define MAX_SLOTS (1U << INDEX_BITS)
#define LAST_GENERATION (UINT32_MAX >> GENERATION_SHIFT)

typedef struct IdSlot {
    void *object;
    uint32_t id;
    uint32_t next_free;
} IdSlot;

jib_status jib_id_issue(jib_runtime *runtime, IdKind kind, void *object, uint32_t *out) {
    IdTable *table = &runtime->ids;
    if (!table->first_free) {
        if (table->count == MAX_SLOTS)
            return jib_fail(runtime, JIB_ERROR_LIMIT,
                            "a runtime holds at most %u targets, directors, rigs and meshes",
                            MAX_SLOTS);
        IdSlot *slots = jib_grow(runtime, table->slots, (table->count + 1) * sizeof *slots);
        if (!slots)
            return JIB_ERROR_MEMORY;
        table->slots = slots;
        table->first_free = ++table->count;
    }
    uint32_t index = table->first_free - 1;
    IdSlot *slot = &table->slots[index];
    uint32_t generation = (slot->id >> GENERATION_SHIFT) + 1;
    table->first_free = slot->next_free;
    slot->object = object;
    *out = slot->id = generation << GENERATION_SHIFT | (uint32_t)kind << INDEX_BITS | index;
    return JIB_OK;
}

void jib_id_retire(jib_runtime *runtime, uint32_t id) {
    IdTable *table = &runtime->ids;
    IdSlot *slot = &table->slots[id % MAX_SLOTS];
    slot->object = NULL;
    if (id >> GENERATION_SHIFT < LAST_GENERATION) {
        slot->next_free = table->first_free;
        table->first_free = id % MAX_SLOTS + 1;
    }
}

void *jib_id_object(const jib_runtime *runtime, IdKind kind, uint32_t id) {
    uint32_t index = id % MAX_SLOTS;
    if (!runtime || index >= runtime->ids.count || (id >> INDEX_BITS) % (1U << KIND_BITS) != kind)
        return NULL;
    return runtime->ids.slots[index].id == id ? runtime->ids.slots[index].object : NULL;
}
