/* What one call into a script may spend. Instructions are counted, and work that Lua does outside
 * its instructions is charged to the same count. Processor time backs that up. */
#ifndef JIB_BUDGET_H
#define JIB_BUDGET_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_STRING_BYTES = 32 << 10, MAX_CALL_DEPTH = 2000 };

typedef enum Overrun {
    NO_OVERRUN,
    OVERRUN_MEMORY,
    OVERRUN_HOST_MEMORY,
    /* The rest are the running script's own doing. */
    OVERRUN_STRING,
    OVERRUN_DEPTH,
    OVERRUN_INSTRUCTIONS,
    OVERRUN_TIME
} Overrun;

typedef struct Budget {
    uint64_t instructions; /* the limit; 0 for none */
    uint64_t spent, next_check;
    double deadline; /* seconds of this thread's processor time; 0 until first looked at */
    Overrun overrun;
} Budget;

struct Vm;

/* Instructions between looks at the budget. */
enum { CHECK_INTERVAL = 500 };

static inline void budget_start(Budget *budget) {
    budget->spent = 0;
    budget->next_check = (uint64_t)2 * CHECK_INTERVAL; /* most calls end before reading a clock */
    budget->deadline = 0;
    budget->overrun = NO_OVERRUN;
}

/* Puts the runtime's limits in force, unless its scripts are trusted. */
void jib_budget_enforce(struct Vm *vm);

/* Counts `cost` instructions, and raises an error if the budget is spent. */
void jib_charge(lua_State *lua, uint64_t cost);

/* Makes the next instruction look at the budget. Safe inside the allocator. */
void jib_budget_interrupt(struct Vm *vm);

/* Sets the runtime's message to the limit that was passed. */
void jib_describe_overrun(struct Vm *vm);

#endif
