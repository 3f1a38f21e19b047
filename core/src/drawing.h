/* Debug drawing. It is collected only while something looks at it. */
#ifndef JIB_DRAWING_H
#define JIB_DRAWING_H

#include "runtime.h"

enum {
    COLOR_ARM = 0xFFD24A,
    COLOR_PROBE = 0x5AD1FF,
    COLOR_HIT = 0xFF5A4A,
    COLOR_ROOM = 0x6BE585,
    COLOR_TRIGGER = 0xC58CFF,
    COLOR_IDLE = 0x7A8699
};

void jib_draw(const Director *director, const char *label, jib_drawing drawing);

#endif
