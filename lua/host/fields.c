/* Structs of the C API as Lua tables, from a description of their members. */
#include "host.h"

#include <string.h>

static void expect(lua_State *L, const Field *field, int type) {
    if (lua_type(L, -1) != type)
        luaL_error(L, "%s must be a %s, got %s", field->name, lua_typename(L, type),
                   luaL_typename(L, -1));
}

static lua_Integer to_whole(lua_State *L, const Field *field, lua_Integer max) {
    int is_integer = 0;
    lua_Integer whole = lua_tointegerx(L, -1, &is_integer);
    if (!is_integer || whole < 0 || whole > max)
        luaL_error(L, "%s must be a whole number from 0 to %I", field->name, max);
    return whole;
}

int host_to_choice(lua_State *L, int index, const char *what, const char *const *names) {
    const char *given = luaL_tolstring(L, index, NULL);
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], given) == 0) {
            lua_pop(L, 1);
            return i;
        }
    }
    luaL_Buffer choices;
    luaL_buffinit(L, &choices);
    for (int i = 0; names[i]; i++) {
        luaL_addstring(&choices, i ? ", " : "");
        luaL_addstring(&choices, names[i]);
    }
    luaL_pushresult(&choices);
    return luaL_error(L, "%s must be one of %s, got '%s'", what, lua_tostring(L, -1), given);
}

/* From the top of the stack. */
static void read_field(lua_State *L, const Field *field, void *member) {
    switch (field->type) {
    case FIELD_BOOLEAN:
        expect(L, field, LUA_TBOOLEAN);
        *(bool *)member = lua_toboolean(L, -1);
        break;
    case FIELD_NUMBER:
        expect(L, field, LUA_TNUMBER);
        *(double *)member = lua_tonumber(L, -1);
        break;
    case FIELD_INT:
        *(int *)member = (int)to_whole(L, field, INT_MAX);
        break;
    case FIELD_UINT32:
        *(uint32_t *)member = (uint32_t)to_whole(L, field, UINT32_MAX);
        break;
    case FIELD_UINT64:
        *(uint64_t *)member = (uint64_t)to_whole(L, field, LUA_MAXINTEGER);
        break;
    case FIELD_SIZE:
        *(size_t *)member = (size_t)to_whole(L, field, PTRDIFF_MAX);
        break;
    case FIELD_TEXT:
        expect(L, field, LUA_TSTRING);
        *(const char **)member = lua_tostring(L, -1);
        break;
    case FIELD_VECTOR:
        *(jib_vec3 *)member = host_to_vector(L, -1, field->name);
        break;
    case FIELD_ROTATION:
        *(jib_quat *)member = host_to_rotation(L, -1, field->name);
        break;
    case FIELD_CHOICE:
        *(int *)member = host_to_choice(L, -1, field->name, field->names);
        break;
    case FIELD_OBJECT:
        *(uint32_t *)member = host_to_id(L, -1, field->names[0]);
        break;
    case FIELD_CUSTOM:
        break;
    }
}

static const Field *find_field(lua_State *L, const Field *fields, int key) {
    const char *name = luaL_tolstring(L, key, NULL);
    const Field *field = fields;
    while (field->name && strcmp(field->name, name) != 0)
        field++;
    if (!field->name)
        luaL_error(L, "unknown field '%s'", name);
    lua_pop(L, 1);
    return field;
}

void host_read_fields(lua_State *L, int index, const Field *fields, void *out) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index))
        luaL_error(L, "expected a table, got %s", luaL_typename(L, index));
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const Field *field = find_field(L, fields, -2);
        read_field(L, field, (char *)out + field->offset);
    }
}

static void push_field(lua_State *L, const Field *field, const void *member) {
    switch (field->type) {
    case FIELD_BOOLEAN:
        lua_pushboolean(L, *(const bool *)member);
        break;
    case FIELD_NUMBER:
        lua_pushnumber(L, *(const double *)member);
        break;
    case FIELD_INT:
        lua_pushinteger(L, *(const int *)member);
        break;
    case FIELD_UINT32:
        lua_pushinteger(L, *(const uint32_t *)member);
        break;
    case FIELD_UINT64:
        lua_pushinteger(L, (lua_Integer)(*(const uint64_t *)member));
        break;
    case FIELD_SIZE:
        lua_pushinteger(L, (lua_Integer)(*(const size_t *)member));
        break;
    case FIELD_TEXT:
        lua_pushstring(L, *(const char *const *)member);
        break;
    case FIELD_VECTOR:
        host_push_vector(L, *(const jib_vec3 *)member);
        break;
    case FIELD_ROTATION:
        host_push_rotation(L, *(const jib_quat *)member);
        break;
    case FIELD_CHOICE:
        lua_pushstring(L, field->names[*(const int *)member]);
        break;
    case FIELD_OBJECT:
        host_push_object(L, field->names[0], *(const uint32_t *)member);
        break;
    case FIELD_CUSTOM:
        lua_pushnil(L);
        break;
    }
}

int host_push_fields(lua_State *L, const Field *fields, const void *source) {
    int count = 0;
    while (fields[count].name)
        count++;
    lua_createtable(L, 0, count);
    for (const Field *field = fields; field->name; field++) {
        push_field(L, field, (const char *)source + field->offset);
        lua_setfield(L, -2, field->name);
    }
    return 1;
}

bool host_has_field(lua_State *L, int index, const char *name) {
    bool has = lua_getfield(L, index, name) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}
