/* Checking, copying and comparing values. */
#include "value.h"

#include <string.h>

const jib_value jib_nil = {.type = JIB_NIL};

const jib_value *jib_value_field(const jib_value *record, const char *key) {
    if (!record || !key || record->type != JIB_RECORD)
        return NULL;
    for (size_t i = 0; i < record->as.list.count; i++) {
        const jib_value *item = &record->as.list.items[i];
        if (item->key && item->type != JIB_NIL && strcmp(item->key, key) == 0)
            return item;
    }
    return NULL;
}

const char *jib_value_type_name(const jib_value *value) {
    static const char *const names[] = {"nothing",  "a boolean", "a number",
                                        "a text",   "a vector",  "a rotation",
                                        "a target", "a list",    "a record"};
    return names[value->type];
}

typedef struct Extent {
    size_t values, characters;
} Extent;

static size_t bytes_of(Extent extent) {
    return extent.values * sizeof(jib_value) + extent.characters;
}

static const char *flaw_of(const jib_value *value) {
    switch (value->type) {
    case JIB_NIL:
    case JIB_BOOLEAN:
    case JIB_TARGET:
        return NULL;
    case JIB_NUMBER:
        return isfinite(value->as.number) ? NULL : "a number that is not finite";
    case JIB_TEXT:
        return value->as.text ? NULL : "a null text";
    case JIB_VECTOR:
        return vec_is_usable(value->as.vector) ? NULL : "a vector that is not finite";
    case JIB_ROTATION:
        return quat_is_usable(value->as.rotation) ? NULL : "a rotation that is zero or not finite";
    case JIB_LIST:
    case JIB_RECORD:
        return value->as.list.items || !value->as.list.count ? NULL : "null items";
    default:
        return "an unknown type";
    }
}

static jib_status measure(jib_runtime *runtime, const jib_value *value, int depth, Extent *extent) {
    const char *flaw = flaw_of(value);
    if (flaw)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "the value holds %s", flaw);
    extent->values++;
    extent->characters += value->type == JIB_TEXT ? strlen(value->as.text) + 1 : 0;
    if (depth > MAX_VALUE_DEPTH || bytes_of(*extent) > MAX_VALUE_BYTES)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "a value may nest %d deep and take %d MiB",
                        MAX_VALUE_DEPTH, MAX_VALUE_BYTES >> 20);

    for (size_t i = 0; has_items(value) && i < value->as.list.count; i++) {
        const jib_value *item = &value->as.list.items[i];
        if (value->type == JIB_RECORD && !item->key)
            return jib_fail(runtime, JIB_ERROR_ARGUMENT, "an item of a record has no key");
        extent->characters += value->type == JIB_RECORD ? strlen(item->key) + 1 : 0;
        TRY(measure(runtime, item, depth + 1, extent));
    }
    return JIB_OK;
}

jib_status jib_value_check(jib_runtime *runtime, const jib_value *value) {
    return measure(runtime, value ? value : &jib_nil, 0, &(Extent){0});
}

typedef struct Packer {
    const Space *space;
    Crossing crossing;
    jib_value *values;
    char *characters;
} Packer;

static const char *pack_text(Packer *packer, const char *text) {
    size_t size = strlen(text) + 1;
    packer->characters += size;
    return memcpy(packer->characters - size, text, size);
}

static void convert(const Packer *packer, jib_value *value) {
    bool inward = packer->crossing == FROM_HOST;
    if (value->type == JIB_VECTOR)
        value->as.vector = (inward ? jib_point_in : jib_point_out)(packer->space, value->as.vector);
    else if (value->type == JIB_ROTATION)
        value->as.rotation =
            (inward ? jib_rotation_in : jib_rotation_out)(packer->space, value->as.rotation);
}

static void pack(Packer *packer, const jib_value *value, jib_value *copy) {
    *copy = keyed(NULL, *value);
    if (value->type == JIB_TEXT)
        copy->as.text = pack_text(packer, value->as.text);
    if (value->type == JIB_ROTATION)
        copy->as.rotation = quat_unit(value->as.rotation);
    if (packer->crossing != UNCHANGED)
        convert(packer, copy);
    if (!has_items(value))
        return;

    jib_value *items = packer->values;
    packer->values += value->as.list.count;
    copy->as.list.items = items;
    for (size_t i = 0; i < value->as.list.count; i++) {
        pack(packer, &value->as.list.items[i], &items[i]);
        if (value->type == JIB_RECORD)
            items[i].key = pack_text(packer, value->as.list.items[i].key);
    }
}

jib_status jib_value_copy(jib_runtime *runtime, const jib_value *value, Crossing crossing,
                          jib_value **out) {
    value = value ? value : &jib_nil;
    Extent extent = {0};
    TRY(measure(runtime, value, 0, &extent));
    jib_value *copy = jib_allocate(runtime, bytes_of(extent));
    if (!copy)
        return JIB_ERROR_MEMORY;
    pack(&(Packer){&runtime->space, crossing, copy + 1, (char *)(copy + extent.values)}, value,
         copy);
    *out = copy;
    return JIB_OK;
}

static bool items_equal(const jib_value *a, const jib_value *b) {
    if (a->as.list.count != b->as.list.count)
        return false;
    for (size_t i = 0; i < a->as.list.count; i++) {
        const jib_value *left = &a->as.list.items[i], *right = &b->as.list.items[i];
        if ((a->type == JIB_RECORD && strcmp(left->key, right->key) != 0) ||
            !jib_value_equal(left, right))
            return false;
    }
    return true;
}

bool jib_value_equal(const jib_value *a, const jib_value *b) {
    if (!a || !b || a->type != b->type)
        return a == b;
    switch (a->type) {
    case JIB_BOOLEAN:
        return a->as.boolean == b->as.boolean;
    case JIB_NUMBER:
        return a->as.number == b->as.number;
    case JIB_TEXT:
        return strcmp(a->as.text, b->as.text) == 0;
    case JIB_VECTOR:
        return vec_equal(a->as.vector, b->as.vector);
    case JIB_ROTATION:
        return quat_equal(a->as.rotation, b->as.rotation);
    case JIB_TARGET:
        return a->as.target == b->as.target;
    case JIB_NIL:
        return true;
    default:
        return items_equal(a, b);
    }
}
