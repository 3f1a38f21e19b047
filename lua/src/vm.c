/* Making, entering and closing the Lua state. */
#include "vm.h"

#include "binding/binding.h"
#include "eviction.h"
#include "file.h"
#include "problem.h"
#include "record.h"
#include "sandbox.h"

/* Small, frequent steps of the collector, so that no frame pays for a whole cycle. At this pace
 * the garbage stays smaller than what is live, which is the room that jib_reserve_garbage makes. */
enum { GC_PAUSE_PERCENT = 150, GC_STEP_MULTIPLIER = 4, GC_STEP_SIZE_LOG2 = 10 };

jib_status jib_find_vm(jib_runtime *runtime, Vm **out) {
    TRY(jib_enter_idle(runtime));
    *out = vm_behind(runtime);
    if (!*out)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT,
                        "a runtime from jib_create_core has no scripts; use jib_create");
    return JIB_OK;
}

typedef struct Task {
    void (*body)(lua_State *lua, void *data);
    void *data;
} Task;

static int run_task(lua_State *lua) {
    const Task *task = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    task->body(lua, task->data);
    return 0;
}

static jib_status explain(Vm *vm, int result, const char *culprit) {
    Overrun *overrun = &vm->budget.overrun;
    /* Lua asked only once, as it does for the buffer in which it builds a string. */
    if (result == LUA_ERRMEM && !*overrun)
        *overrun = vm->heap.reason == OVERRUN_MEMORY && vm->heap.refused > MAX_STRING_BYTES
                       ? OVERRUN_STRING
                       : vm->heap.reason;
    if (*overrun == OVERRUN_HOST_MEMORY)
        return jib_blame(vm, jib_out_of_memory(vm->runtime), culprit, 0);
    Failure place = vm->failure;
    if (result != LUA_ERRRUN)
        jib_describe_overrun(vm);
    else if (place.file[0])
        return JIB_ERROR_SCRIPT;
    bool placed = result == LUA_ERRMEM && vm->heap.placed;
    return jib_blame(vm, JIB_ERROR_SCRIPT, placed ? place.file : culprit, placed ? place.line : 0);
}

jib_status jib_protect(Vm *vm, const char *culprit, void (*body)(lua_State *, void *), void *data) {
    lua_State *lua = vm->lua;
    void *mark = vm->runtime->scratch;
    locale_t hosts_locale = uselocale(vm->c_locale);
    budget_start(&vm->budget);
    heap_start(&vm->heap);
    vm->casualty.place.line = 0;
    vm->runtime->busy++;

    lua_pushcfunction(lua, jib_describe_error);
    lua_pushcfunction(lua, run_task);
    lua_pushlightuserdata(lua, &(Task){body, data});
    int result = lua_pcall(lua, 1, 0, 1);
    lua_settop(lua, 0);

    vm->runtime->busy--;
    uselocale(hosts_locale);
    jib_scratch_unwind(vm->runtime, mark);
    return result == LUA_OK ? JIB_OK : explain(vm, result, culprit);
}

void jib_unref(Vm *vm, int *ref) {
    if (*ref > 0)
        luaL_unref(vm->lua, LUA_REGISTRYINDEX, *ref);
    *ref = 0;
}

jib_status jib_reserve_garbage(Vm *vm) {
    const size_t least_room = (size_t)128 << 10, most_room = (size_t)4 << 20;
    /* Loading leaves large blocks behind, which a frame would otherwise hand back to the host. */
    if (vm->has_loaded)
        lua_gc(vm->lua, LUA_GCCOLLECT);
    vm->has_loaded = false;
    size_t room = least_room + vm->runtime->stats.script_bytes;
    if (!jib_pool_reserve(&vm->runtime->pool, room < most_room ? room : most_room))
        return jib_out_of_memory(vm->runtime);
    return JIB_OK;
}

static void after_update(void *self) {
    Vm *vm = self;
    const Account *hog = jib_heap_tend(vm);
    if (hog)
        jib_evict(vm, hog, true);
    if (vm->news)
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT, "%s", vm->news);
    vm->news = NULL;
}

static void before_destroy(void *self) {
    Vm *vm = self;
    if (jib_finish_take(vm))
        jib_log(vm->runtime, JIB_LOG_ERROR, "%s", jib_error(vm->runtime));
}

static void after_destroy(void *self) {
    Vm *vm = self;
    jib_runtime *runtime = vm->runtime;
    if (vm->lua)
        lua_close(vm->lua);
    if (vm->c_locale)
        freelocale(vm->c_locale);
    jib_forget_provided(vm);
    void *blocks[] = {vm->files.items,
                      vm->scripts.items,
                      vm->problems.items,
                      vm->builtin_folder,
                      vm->poll_room,
                      vm->take_path,
                      vm};
    for (size_t i = 0; i < COUNT(blocks); i++)
        jib_free(runtime, blocks[i]);
}

static void furnish(lua_State *lua, void *unused) {
    (void)unused;
    jib_open_sandbox(lua);
    jib_open_binding(lua);
}

static jib_status start_lua(Vm *vm) {
    jib_runtime *runtime = vm->runtime;
    vm->c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    vm->lua = lua_newstate(jib_allocate_for_lua, vm);
    if (!vm->c_locale || (!vm->lua && vm->heap.reason))
        return jib_out_of_memory(runtime);
    /* Only Lua 5.4 answers this way, and every other version takes the call without harm. */
    if (!vm->lua || lua_gc(vm->lua, LUA_GCINC, GC_PAUSE_PERCENT, GC_STEP_MULTIPLIER,
                           GC_STEP_SIZE_LOG2) != LUA_GCINC)
        return jib_fail(runtime, JIB_ERROR_SCRIPT,
                        "Jib needs Lua 5.4 but is bound to another Lua that this program has "
                        "loaded; docs/embedding.md says how to keep the two apart");
    *(Vm **)lua_getextraspace(vm->lua) = vm;
    TRY(jib_protect(vm, "jib_create", furnish, NULL));
    jib_budget_enforce(vm);
    return JIB_OK;
}

static jib_status add_vm(jib_runtime *runtime) {
    Vm *vm = jib_allocate(runtime, sizeof *vm);
    if (!vm)
        return JIB_ERROR_MEMORY;
    vm->runtime = runtime;
    vm->heap = (Heap){UINT64_MAX, UINT64_MAX};
    runtime->extension = (Extension){vm, after_update, before_destroy, after_destroy};
    const char *folder = runtime->config.builtin_folder;
    vm->builtin_folder = jib_copy_text(runtime, folder ? folder : EMBEDDED_FOLDER);
    return vm->builtin_folder ? start_lua(vm) : JIB_ERROR_MEMORY;
}

jib_status jib_create(const jib_config *config, jib_runtime **out) {
    TRY(jib_create_core(config, out));
    jib_status status = add_vm(*out);
    if (status) {
        jib_log(*out, JIB_LOG_ERROR, "%s", jib_error(*out));
        jib_destroy(*out);
        *out = NULL;
    }
    return status;
}
