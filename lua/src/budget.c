/* The count hook, which ends a call that has passed one of its limits. */
#include "budget.h"

#include "compiler.h"
#include "vm.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#define DEFAULT_INSTRUCTIONS 2000000
#define DEFAULT_MEMORY ((size_t)32 << 20)

/* More than the dearest takes, so that only work that the count misses runs out of time. */
#define SECONDS_PER_INSTRUCTION (35e-9 * INSTRUMENTED_SLOWDOWN)

void jib_describe_overrun(Vm *vm) {
    jib_runtime *runtime = vm->runtime;
    switch (vm->budget.overrun) {
    case OVERRUN_STRING:
        jib_set_error(runtime, JIB_ERROR_SCRIPT, "a string may hold at most %d KiB",
                      MAX_STRING_BYTES >> 10);
        break;
    case OVERRUN_MEMORY:
        jib_set_error(runtime, JIB_ERROR_SCRIPT,
                      "scripts filled their memory cap of %" PRIu64 " KiB", vm->heap.cap >> 10);
        break;
    case OVERRUN_HOST_MEMORY:
        jib_out_of_memory(runtime);
        break;
    case OVERRUN_INSTRUCTIONS:
    case OVERRUN_TIME:
        jib_set_error(runtime, JIB_ERROR_SCRIPT,
                      "the script ran past %s instruction budget of %" PRIu64 " for one call",
                      vm->budget.overrun == OVERRUN_TIME ? "the time allowed by its" : "its",
                      vm->budget.instructions);
        break;
    default:
        jib_set_error(runtime, JIB_ERROR_SCRIPT, "stack overflow: calls are nested too deeply");
    }
}

static double processor_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void check(lua_State *lua, Budget *budget) {
    budget->next_check = budget->spent + CHECK_INTERVAL;
    double now = processor_time();
    if (budget->deadline == 0)
        budget->deadline = now + greatest((double)budget->instructions, DEFAULT_INSTRUCTIONS) *
                                     SECONDS_PER_INSTRUCTION;
    if (budget->spent > budget->instructions)
        budget->overrun = OVERRUN_INSTRUCTIONS;
    else if (now > budget->deadline)
        budget->overrun = OVERRUN_TIME;
    else if (lua_getstack(lua, MAX_CALL_DEPTH, &(lua_Debug){0}))
        budget->overrun = OVERRUN_DEPTH;
}

static void count_hook(lua_State *lua, lua_Debug *unused) {
    (void)unused;
    int count = lua_gethookcount(lua);
    vm_of(lua)->heap.refused = 0; /* Lua has gone on without asking again */
    jib_charge(lua, (uint64_t)count);
    if (count != CHECK_INTERVAL)
        lua_sethook(lua, count_hook, LUA_MASKCOUNT, CHECK_INTERVAL);
}

void jib_charge(lua_State *lua, uint64_t cost) {
    Vm *vm = vm_of(lua);
    Budget *budget = &vm->budget;
    if (!budget->instructions)
        return;
    budget->spent += cost < UINT32_MAX ? cost : UINT32_MAX;
    if (!budget->overrun && budget->spent >= budget->next_check)
        check(lua, budget);
    if (!budget->overrun)
        return;
    /* From here on every instruction raises, so that no pcall can sit the error out. */
    lua_sethook(lua, count_hook, LUA_MASKCOUNT, 1);
    jib_describe_overrun(vm);
    lua_pushstring(lua, jib_error(vm->runtime));
    lua_error(lua);
}

void jib_budget_interrupt(Vm *vm) {
    if (vm->budget.instructions)
        lua_sethook(vm->lua, count_hook, LUA_MASKCOUNT, 1);
}

void jib_budget_enforce(Vm *vm) {
    const jib_config *config = &vm->runtime->config;
    if (config->trusted)
        return;
    vm->budget.instructions =
        config->instruction_budget ? config->instruction_budget : DEFAULT_INSTRUCTIONS;
    vm->heap.cap = config->memory_cap ? config->memory_cap : DEFAULT_MEMORY;
    vm->heap.string_bytes = MAX_STRING_BYTES + 64; /* for Lua's header */
    lua_sethook(vm->lua, count_hook, LUA_MASKCOUNT, CHECK_INTERVAL);
}
