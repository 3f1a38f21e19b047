/* Finds every use of the script that has filled the heap, and stops it. */
#include "eviction.h"

#include "instance.h"
#include "problem.h"

static void forget_use(const Stage *stage, const Script *script) {
    Instance *instance = jib_instance_of(stage);
    if (instance && instance->script == script)
        jib_instance_forget(instance);
}

static void forget_uses(const Rig *rig, const Script *script) {
    forget_use(&rig->rules, script);
    for (size_t i = 0; i < rig->modes.count; i++) {
        const List *stages = &((Mode *)rig->modes.items[i])->stages;
        for (size_t j = 0; j < stages->count; j++)
            forget_use(stages->items[j], script);
    }
}

static void report(Vm *vm, const Script *script) {
    jib_set_error(
        vm->runtime, JIB_ERROR_SCRIPT,
        "scripts filled their memory cap of %zu KiB, and this one holds the most: %zu KiB",
        (size_t)vm->heap.cap >> 10, script->program->account->bytes >> 10);
    jib_blame(vm, JIB_ERROR_SCRIPT, script_path(script), 0);
    jib_report(vm, script, WHILE_RUNNING);
}

void jib_evict(Vm *vm, const Account *hog, bool tell) {
    for (size_t i = 0; i < vm->scripts.count; i++) {
        Script *script = vm->scripts.items[i];
        if (script->program->account != hog)
            continue;
        if (tell)
            report(vm, script);
        for (size_t j = 0; j < vm->runtime->rigs.count; j++)
            forget_uses(vm->runtime->rigs.items[j], script);
        jib_program_evict(vm, script->program);
    }
    vm->heap.full_cycles = 0;
}
