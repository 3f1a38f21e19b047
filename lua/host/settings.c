/* A rig's settings and their declarations. */
#include "host.h"

static const char *const TYPES[] = {"boolean", "number", "integer", "text", "choice",
                                    "vec2",    "vec3",   "curve",   "list", "record"};
static const char *const ORIGINS[] = {"default", "file", "call"};

static const Field DECLARATION_FIELDS[] = {
    FIELD(jib_setting, name, TEXT),
    CHOICE_FIELD(jib_setting, type, TYPES),
    FIELD(jib_setting, initial, TEXT),
    FIELD(jib_setting, min, NUMBER),
    FIELD(jib_setting, max, NUMBER),
    FIELD(jib_setting, unit, TEXT),
    FIELD(jib_setting, doc, TEXT),
    FIELD(jib_setting, choices, TEXT),
    {0},
};

static int set(lua_State *L) {
    Self self = host_self(L, RIG);
    const char *name = luaL_checkstring(L, 2);
    if (lua_type(L, 3) == LUA_TSTRING)
        return host_check(L, jib_rig_set(self.runtime, self.id, name, lua_tostring(L, 3)));
    return host_check(L, jib_rig_set_value(self.runtime, self.id, name, host_to_value(L, 3)));
}

static int get(lua_State *L) {
    Self self = host_self(L, RIG);
    jib_setting_info info = {.size = sizeof info};
    host_check(L, jib_rig_get(self.runtime, self.id, luaL_checkstring(L, 2), &info));
    return host_push_value(L, info.value);
}

static void push_declaration(lua_State *L, const jib_setting *setting) {
    luaL_checkstack(L, LUA_MINSTACK, "declaration");
    host_push_fields(L, DECLARATION_FIELDS, setting);
    lua_newtable(L);
    for (size_t i = 0; i < setting->field_count; i++) {
        push_declaration(L, &setting->fields[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "fields");
}

static void push_as_text(lua_State *L, const jib_value *value) {
    char probe[1];
    size_t length = jib_setting_format(value, probe, sizeof probe);
    luaL_Buffer text;
    jib_setting_format(value, luaL_buffinitsize(L, &text, length + 1), length + 1);
    luaL_pushresultsize(&text, length);
}

static int settings(lua_State *L) {
    Self self = host_self(L, RIG);
    lua_newtable(L);
    for (int i = 0;; i++) {
        jib_setting_info info = {.size = sizeof info};
        jib_status status = jib_rig_setting_at(self.runtime, self.id, i, &info);
        if (status == JIB_ERROR_NOT_FOUND)
            return 1;
        host_check(L, status);
        push_declaration(L, info.setting);
        lua_pushstring(L, info.section);
        lua_setfield(L, -2, "section");
        lua_pushstring(L, ORIGINS[info.origin]);
        lua_setfield(L, -2, "origin");
        host_push_value(L, info.value);
        lua_setfield(L, -2, "value");
        push_as_text(L, info.value);
        lua_setfield(L, -2, "text");
        lua_rawseti(L, -2, i + 1);
    }
}

void host_open_settings(lua_State *L) {
    static const luaL_Reg methods[] = {{"set", set}, {"get", get}, {"settings", settings}, {0}};
    host_add_methods(L, RIG, methods);
}
