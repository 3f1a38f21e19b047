/* Calling a script's hooks. A failure is reported once, and the hook is tried again next frame. */
#include "instance.h"

#include "binding/binding.h"
#include "convert.h"
#include "eviction.h"
#include "noise.h"
#include "problem.h"
#include "rig_file.h"
#include "sandbox.h"
#include "state.h"

typedef struct Invocation {
    Hook hook;
    const char *event;
    const jib_value *payload;
    jib_vec3 delta;
    jib_pose *pose;
} Invocation;

static void refresh_params(lua_State *lua, Instance *instance, const Section *section) {
    push_ref(lua, instance->param_values);
    for (size_t i = 0; i < section->count; i++) {
        if (section->settings[i].type == JIB_SETTING_NUMBER)
            lua_pushnumber(lua, section->values[i]->as.number);
        else
            jib_push_value(lua, section->values[i]);
        lua_setfield(lua, -2, section->settings[i].name);
    }
    lua_pop(lua, 1);
    instance->params_version = section->version;
}

static void add_params(lua_State *lua, Instance *instance, const Section *section) {
    lua_createtable(lua, 0, (int)section->count);
    lua_pushvalue(lua, -1);
    jib_seal(lua, "params.");
    lua_setfield(lua, -3, "params");
    instance->params_version = section->version - 1;
    instance->param_values = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void jib_push_self(lua_State *lua, Instance *instance, const Call *call) {
    const Section *section = call->stage->section;
    if (!instance->self) {
        lua_newtable(lua);
        push_ref(lua, instance->program->metatable);
        lua_setmetatable(lua, -2);
        instance->self = luaL_ref(lua, LUA_REGISTRYINDEX);
        instance->random = jib_stir(jib_stir(0, call->rig->name), section ? section->name : "");
    }
    push_ref(lua, instance->self);
    if (section && !instance->param_values)
        add_params(lua, instance, section);
    if (section && instance->params_version != section->version)
        refresh_params(lua, instance, section);
}

static void read_result(lua_State *lua, const Instance *instance, jib_pose *pose) {
    if (jib_test_pose(lua, -1, pose))
        return;
    const char *given = lua_isnil(lua, -1) ? "nothing" : jib_type_name(lua, -1);
    lua_Debug update;
    push_ref(lua, instance->program->hooks[UPDATE]);
    lua_getinfo(lua, ">S", &update);
    luaL_error(lua, "%s:%d: update must return a pose, as from jib.look_at, but returned %s",
               update.source + 1, update.lastlinedefined, given);
}

static void run_hook(lua_State *lua, Instance *instance, const Invocation *invocation) {
    const Vm *vm = instance->vm;
    Hook hook = invocation->hook;
    if (!instance->program->hooks[hook])
        return;
    push_ref(lua, instance->program->hooks[hook]);
    jib_push_self(lua, instance, vm->call);
    if (hook == WARP)
        push_vector(lua, invocation->delta);
    else
        push_ref(lua, vm->views[FRAME]);

    if (hook == ON_EVENT)
        lua_pushstring(lua, invocation->event);
    if (hook == ON_EVENT || hook == ACTIVATE)
        jib_push_value(lua, invocation->payload);
    if (hook == UPDATE && instance->role == JIB_FILTER_SCRIPT)
        jib_push_pose(lua, invocation->pose);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    if (hook == UPDATE && instance->role != JIB_RIG_SCRIPT)
        read_result(lua, instance, invocation->pose);
    lua_settop(lua, 0);
}

static void run_hooks(lua_State *lua, void *data) {
    const Vm *vm = vm_of(lua);
    const Invocation *invocation = data;
    if (!vm->instance->activated)
        run_hook(lua, vm->instance, &(Invocation){ACTIVATE, .payload = vm->call->args});
    vm->instance->activated = true;
    if (invocation->hook != ACTIVATE)
        run_hook(lua, vm->instance, invocation);
}

static jib_status invoke(Instance *instance, Call *call, Invocation invocation) {
    Vm *vm = instance->vm;
    if (instance->halted || instance->program->evicted)
        return JIB_ERROR_LIMIT;
    vm->instance = instance;
    vm->call = call;
    jib_status status =
        jib_protect(vm, program_file(instance->program)->path, run_hooks, &invocation);
    vm->instance = NULL;
    vm->call = NULL;
    return status;
}

jib_status jib_instance_step(Instance *instance, Call *call, jib_pose *pose) {
    return invoke(instance, call, (Invocation){UPDATE, .pose = pose});
}

void jib_instance_pardon(Instance *instance) {
    instance->failing = instance->overtime = instance->halted = false;
}

void jib_instance_forget(Instance *instance) {
    jib_unref(instance->vm, &instance->self);
    jib_unref(instance->vm, &instance->param_values);
    jib_unref(instance->vm, &instance->written);
    instance->activated = false;
    jib_instance_pardon(instance);
}

static void copy_self(lua_State *lua, void *data) {
    Instance **pair = data;
    push_ref(lua, pair[0]->self);
    jib_copy_state(lua);
    pair[1]->self = luaL_ref(lua, LUA_REGISTRYINDEX);
}

jib_status jib_instance_clone(const Instance *instance, Instance *copy) {
    *copy = *instance;
    copy->self = copy->param_values = 0;
    if (!instance->self)
        return JIB_OK;
    return jib_protect(instance->vm, script_path(instance->script), copy_self,
                       (const Instance *[]){instance, copy});
}

/* A runaway would cost every frame its whole budget, so it is not tried again. Running out of time
 * is forgiven once, as the machine or a host function may have been at fault. */
static void halt_if_runaway(Instance *instance, Overrun overrun) {
    instance->halted = overrun == OVERRUN_TIME ? instance->overtime : overrun >= OVERRUN_STRING;
    instance->overtime |= overrun == OVERRUN_TIME;
}

static bool perform(Instance *instance, const jib_frame *frame, Invocation invocation) {
    Vm *vm = instance->vm;
    jib_status status = invoke(instance, (Call *)frame, invocation);
    if (status == JIB_ERROR_LIMIT)
        return false;
    const Account *hog = vm->heap.hog;
    bool crowded_out = hog && hog != instance->program->account;
    if (status && !(crowded_out && vm->budget.overrun == OVERRUN_MEMORY))
        jib_report(vm, instance->script, WHILE_RUNNING);
    halt_if_runaway(instance, vm->budget.overrun);
    if (hog)
        jib_evict(vm, hog, crowded_out || !status);
    return !status;
}

/* In a rehearsal the instance itself must stay as it is. */
static bool rehearse_update(const Instance *instance, Call *call, jib_pose *pose) {
    Instance copy;
    jib_status status = jib_instance_clone(instance, &copy);
    copy.activated &= call->stage->started;
    if (!status)
        status = jib_instance_step(&copy, call, pose);
    jib_instance_forget(&copy);
    return !status;
}

static void activate(void *self, const jib_frame *frame, const jib_value *args) {
    (void)args; /* the call has them, and will again if this has to be retried */
    if (frame->runtime->rehearsing)
        return;
    ((Instance *)self)->activated = false;
    perform(self, frame, (Invocation){ACTIVATE});
}

static bool update(void *self, const jib_frame *frame, jib_pose *pose) {
    Instance *instance = self;
    if (frame->runtime->rehearsing)
        return rehearse_update(instance, (Call *)frame, pose);
    instance->failing = !perform(instance, frame, (Invocation){UPDATE, .pose = pose});
    return !instance->failing;
}

static void deactivate(void *self, const jib_frame *frame) {
    Instance *instance = self;
    if (instance->activated && instance->program->hooks[DEACTIVATE])
        perform(instance, frame, (Invocation){DEACTIVATE});
    instance->activated = false;
}

static void on_event(void *self, const jib_frame *frame, const char *name,
                     const jib_value *payload) {
    perform(self, frame, (Invocation){ON_EVENT, name, payload});
}

static bool warp(void *self, const jib_frame *frame, jib_vec3 delta) {
    return ((Instance *)self)->activated &&
           perform(self, frame, (Invocation){WARP, .delta = delta});
}

static void destroy(void *self) {
    Instance *instance = self;
    jib_instance_forget(instance);
    jib_rig_file_free(instance->vm, instance->rig_file);
    jib_script_release(instance->vm, instance->script);
    jib_free(instance->vm->runtime, instance);
}

jib_behaviour jib_instance_behaviour(Instance *instance) {
    const Program *program = instance->program;
    return (jib_behaviour){.size = sizeof(jib_behaviour),
                           .self = instance,
                           .params = program->params.settings,
                           .param_count = program->params.count,
                           .layers = program->layers,
                           .real_clock = program->real_clock,
                           .activate = program->hooks[ACTIVATE] ? activate : NULL,
                           .update = program->hooks[UPDATE] ? update : NULL,
                           .deactivate = deactivate,
                           .on_event = program->hooks[ON_EVENT] ? on_event : NULL,
                           .warp = program->hooks[WARP] ? warp : NULL,
                           .destroy = destroy};
}

jib_status jib_instance_create(Vm *vm, Script *script, jib_script_kind role, jib_behaviour *out) {
    Instance *instance = jib_allocate(vm->runtime, sizeof *instance);
    if (!instance) {
        jib_script_release(vm, script);
        return JIB_ERROR_MEMORY;
    }
    *instance = (Instance){vm, script, script->program, role};
    *out = jib_instance_behaviour(instance);
    return JIB_OK;
}

Instance *jib_instance_of(const Stage *stage) {
    return stage->behaviour.destroy == destroy ? stage->behaviour.self : NULL;
}
