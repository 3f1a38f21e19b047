/* Lua's allocator. A pointer to the script's account follows each block. */
#include "heap.h"

#include "instance.h"
#include "problem.h"

#include <string.h>

enum { BYTES_PER_INSTRUCTION = 32, BYTES_COLLECTED_PER_INSTRUCTION = 64, STEPS_PER_FRAME = 24 };

Account *jib_account_open(Vm *vm, Account *account) {
    account = account ? account : jib_allocate(vm->runtime, sizeof *account);
    if (account)
        account->users++;
    return account;
}

static void free_if_settled(Vm *vm, Account *account) {
    if (account->bytes == 0 && account->users == 0)
        jib_free(vm->runtime, account);
}

void jib_account_close(Vm *vm, Account *account) {
    if (!account)
        return;
    account->users--;
    free_if_settled(vm, account);
}

static Account *payer(const Vm *vm) {
    const Program *program = vm->instance ? vm->instance->program : vm->loading;
    return program ? program->account : NULL;
}

static bool is_crowded(const Vm *vm, size_t growth) {
    return vm->runtime->stats.script_bytes + growth > vm->heap.cap / 4 * 3;
}

/* Counts `growth` as the running script's already. */
static Account *largest_holder(const Vm *vm, size_t growth) {
    Account *largest = payer(vm);
    size_t most = largest ? largest->bytes + growth : 0;
    for (size_t i = 0; i < vm->scripts.count; i++) {
        const Program *program = ((Script *)vm->scripts.items[i])->program;
        if (!program->evicted && program->account->bytes > most) {
            largest = program->account;
            most = largest->bytes;
        }
    }
    return largest;
}

/* After a full collection, when the accounts hold no garbage. A script that is not to blame may use
 * up what room there is, but gets no second collection. */
static bool may_go_on(Vm *vm, size_t growth) {
    vm->budget.spent += vm->runtime->stats.script_bytes / BYTES_COLLECTED_PER_INSTRUCTION;
    if (!is_crowded(vm, growth))
        return true;
    if (vm->heap.hog)
        return false;
    vm->heap.hog = largest_holder(vm, growth);
    return vm->heap.hog != payer(vm);
}

/* Lua answers most refusals by collecting everything and asking again; the second is final. */
static void refuse(Vm *vm, size_t size, Overrun reason) {
    bool again = size == vm->heap.refused;
    vm->heap.refused = again ? 0 : size;
    vm->heap.reason = reason;
    if (again && !vm->budget.overrun) {
        vm->budget.overrun = reason;
        /* No handler sees this error. The stack is fit to read, as the collector just has. */
        vm->heap.placed = reason != OVERRUN_HOST_MEMORY && jib_place_at_running_line(vm);
    }
    jib_budget_interrupt(vm);
}

static void *take(Vm *vm, size_t size, size_t released, bool is_string) {
    Heap *heap = &vm->heap;
    size_t growth = size > released ? size - released : 0;
    Overrun reason = OVERRUN_HOST_MEMORY;
    void *block = NULL;
    if (is_string && size > heap->string_bytes)
        reason = OVERRUN_STRING;
    else if ((size == heap->refused && heap->reason == OVERRUN_MEMORY && !may_go_on(vm, growth)) ||
             (growth && vm->runtime->stats.script_bytes + growth > heap->cap))
        reason = OVERRUN_MEMORY;
    else
        block = jib_pool_take(&vm->runtime->pool, size + sizeof(Account *));
    if (!block) {
        refuse(vm, size, reason);
        return NULL;
    }
    Account *account = payer(vm);
    if (account)
        account->bytes += size;
    memcpy((char *)block + size, &account, sizeof(Account *));
    heap->refused = 0;
    vm->runtime->stats.script_bytes += size;
    vm->runtime->stats.script_garbage += size;
    vm->budget.spent += size / BYTES_PER_INSTRUCTION;
    return block;
}

static void give(Vm *vm, void *block, size_t size) {
    Account *account;
    memcpy(&account, (char *)block + size, sizeof(Account *));
    jib_pool_give(&vm->runtime->pool, block, size + sizeof(Account *));
    vm->runtime->stats.script_bytes -= size;
    if (account) {
        account->bytes -= size;
        free_if_settled(vm, account);
    }
}

void *jib_allocate_for_lua(void *self, void *block, size_t old_size, size_t new_size) {
    if (!block) /* then `old_size` is the type to be made */
        return new_size ? take(self, new_size, 0, old_size == LUA_TSTRING) : NULL;
    void *fresh = NULL;
    if (new_size > 0) {
        fresh = take(self, new_size, old_size, false);
        if (!fresh)
            return NULL;
        memcpy(fresh, block, old_size < new_size ? old_size : new_size);
    }
    give(self, block, old_size);
    return fresh;
}

Account *jib_heap_tend(Vm *vm) {
    Heap *heap = &vm->heap;
    for (int i = 0; i < STEPS_PER_FRAME && is_crowded(vm, 0); i++)
        heap->full_cycles += lua_gc(vm->lua, LUA_GCSTEP, 0);
    /* The first cycle may have begun before much of the heap turned to garbage. */
    bool hopeless = heap->full_cycles >= 2 && is_crowded(vm, 0);
    if (hopeless || !is_crowded(vm, 0))
        heap->full_cycles = 0;
    return hopeless ? largest_holder(vm, 0) : NULL;
}
