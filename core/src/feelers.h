/* What the arm does about the walls beside it: it feels them coming, and it slides along them. */
#ifndef JIB_FEELERS_H
#define JIB_FEELERS_H

#include "reach.h"

/* The line after a swing to the right about its pivot. */
Line jib_line_swung(Line line, double degrees);

/* Takes in where the shot wants the arm now. */
void jib_course_follow(Course *course, Line line, double dt);

/* The length, up to the line's own, at which the arm is ready for what its course leads to. */
double jib_feel_ahead(const Course *course, const LayerFrame *frame, Line line);

/* The swing that keeps the arm's length along a wall, one frame on from `swing`. Call it before
 * the course follows `line`. */
double jib_slide(const Course *course, const LayerFrame *frame, Line line, double swing);

#endif
