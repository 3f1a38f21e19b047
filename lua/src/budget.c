/* The count hook and the allocator, which between them keep scripts within their limits. */
#include "budget.h"

#include "vm.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#define DEFAULT_INSTRUCTIONS 2000000
#define DEFAULT_MEMORY ((size_t)32 << 20)
#define SECONDS_PER_INSTRUCTION 35e-9 /* several times what one takes */
enum { BYTES_PER_INSTRUCTION = 32 };

void jib_describe_overrun(Vm *vm) {
    const Budget *budget = &vm->budget;
    if (budget->overrun == OVERRUN_STRING)
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT, "a string may hold at most %d KiB",
                      MAX_STRING_BYTES >> 10);
    else if (budget->overrun == OVERRUN_MEMORY)
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT,
                      "scripts passed their memory cap of %" PRIu64 " KiB", budget->memory >> 10);
    else if (budget->overrun == OVERRUN_HOST_MEMORY)
        jib_out_of_memory(vm->runtime);
    else if (budget->overrun == NO_OVERRUN)
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT, "stack overflow");
    else
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT,
                      "the script ran past %s instruction budget of %" PRIu64 " for one call",
                      budget->overrun == OVERRUN_TIME ? "the time allowed by its" : "its",
                      budget->instructions);
}

static double processor_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void check(Budget *budget) {
    budget->next_check = budget->spent + CHECK_INTERVAL;
    double now = processor_time();
    if (budget->deadline == 0)
        budget->deadline = now + greatest((double)budget->instructions, DEFAULT_INSTRUCTIONS) *
                                     SECONDS_PER_INSTRUCTION;
    if (budget->spent > budget->instructions)
        budget->overrun = OVERRUN_INSTRUCTIONS;
    else if (now > budget->deadline)
        budget->overrun = OVERRUN_TIME;
}

static void count_hook(lua_State *lua, lua_Debug *unused) {
    (void)unused;
    int count = lua_gethookcount(lua);
    jib_charge(lua, (uint64_t)count);
    if (count != CHECK_INTERVAL)
        lua_sethook(lua, count_hook, LUA_MASKCOUNT, CHECK_INTERVAL);
}

void jib_charge(lua_State *lua, uint64_t cost) {
    Vm *vm = vm_of(lua);
    Budget *budget = &vm->budget;
    if (budget->instructions == UINT64_MAX)
        return;
    budget->spent += cost < UINT32_MAX ? cost : UINT32_MAX;
    if (!budget->overrun && budget->spent >= budget->next_check)
        check(budget);
    if (!budget->overrun)
        return;
    /* From here on every instruction raises, so that no pcall can sit the error out. */
    lua_sethook(lua, count_hook, LUA_MASKCOUNT, 1);
    jib_describe_overrun(vm);
    lua_pushstring(lua, jib_error(vm->runtime));
    lua_error(lua);
}

void jib_budget_enforce(Vm *vm) {
    const jib_config *config = &vm->runtime->config;
    if (config->trusted)
        return;
    vm->budget =
        (Budget){config->instruction_budget ? config->instruction_budget : DEFAULT_INSTRUCTIONS,
                 config->memory_cap ? config->memory_cap : DEFAULT_MEMORY,
                 MAX_STRING_BYTES + 64 /* for Lua's header */};
    lua_sethook(vm->lua, count_hook, LUA_MASKCOUNT, CHECK_INTERVAL);
}

/* Lua collects and asks again after a refusal, so a success takes the overrun back. */
static void *take(Vm *vm, size_t size, size_t released, bool is_string) {
    Budget *budget = &vm->budget;
    Overrun refusal = NO_OVERRUN;
    void *block = NULL;
    if (is_string && size > budget->string_bytes)
        refusal = OVERRUN_STRING;
    else if (size > released &&
             vm->runtime->stats.script_bytes + (size - released) > budget->memory)
        refusal = OVERRUN_MEMORY;
    else
        block = jib_pool_take(&vm->runtime->pool, size);

    if (!block && budget->overrun < OVERRUN_INSTRUCTIONS) {
        budget->refusals = budget->overrun ? budget->refusals + 1 : 1;
        budget->overrun = refusal ? refusal : OVERRUN_HOST_MEMORY;
    } else if (budget->overrun && budget->overrun < OVERRUN_INSTRUCTIONS && budget->refusals == 1) {
        budget->overrun = NO_OVERRUN;
    }
    return block;
}

void *jib_allocate_for_lua(void *self, void *block, size_t old_size, size_t new_size) {
    Vm *vm = self;
    jib_stats *stats = &vm->runtime->stats;
    size_t held = block ? old_size : 0; /* with no block, `old_size` is the type to be made */
    void *fresh = NULL;
    if (new_size > 0) {
        fresh = take(vm, new_size, held, !block && old_size == LUA_TSTRING);
        if (!fresh)
            return NULL;
        if (block)
            memcpy(fresh, block, held < new_size ? held : new_size);
        stats->script_garbage += new_size;
        vm->budget.spent += new_size / BYTES_PER_INSTRUCTION;
    }
    if (block)
        jib_pool_give(&vm->runtime->pool, block, held);
    stats->script_bytes += new_size - held;
    return fresh;
}
