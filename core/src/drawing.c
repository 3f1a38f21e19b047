/* Collecting debug drawings, in the host's conventions. */
#include "drawing.h"

#include "director.h"

#include <stdio.h>

enum { MAX_DRAWINGS = 2048 };

jib_status jib_set_drawing(jib_runtime *runtime, bool on) {
    TRY(jib_enter_idle(runtime));
    if (on == (runtime->drawings != NULL))
        return JIB_OK;
    jib_free(runtime, runtime->drawings);
    runtime->drawing_count = 0;
    runtime->drawings = on ? jib_allocate(runtime, MAX_DRAWINGS * sizeof(jib_drawing)) : NULL;
    return on && !runtime->drawings ? JIB_ERROR_MEMORY : JIB_OK;
}

void jib_draw(const Director *director, const char *label, jib_drawing drawing) {
    jib_runtime *runtime = director->runtime;
    if (!runtime->drawings || runtime->drawing_count == MAX_DRAWINGS || runtime->rehearsing)
        return;
    drawing.director = director->id;
    (void)snprintf(drawing.label, sizeof drawing.label, "%s", label);
    if (drawing.kind <= JIB_DRAW_SPHERE) {
        drawing.a = jib_point_out(&runtime->space, drawing.a);
        drawing.b = jib_point_out(&runtime->space, drawing.b);
        drawing.number *= runtime->space.units;
    }
    runtime->drawings[runtime->drawing_count++] = drawing;
}

bool jib_drawing_at(const jib_runtime *runtime, size_t index, jib_drawing *out) {
    return runtime && index < runtime->drawing_count &&
           !WRITE_SIZED((jib_runtime *)runtime, jib_drawing, &runtime->drawings[index], out);
}
