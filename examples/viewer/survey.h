/* Exact questions about a level's triangles. It shares nothing with the library's casts, so the
 * report checks the camera rather than echoing it. */
#ifndef SURVEY_H
#define SURVEY_H

#include <jib/core.h>

typedef struct Survey Survey;

/* `vertices`, nine for each triangle, must outlive it. Null if there is no memory. */
Survey *survey_create(const float *vertices, size_t triangle_count);
void survey_destroy(Survey *survey);

/* Whether a triangle cuts the rectangle of the view's near plane. */
bool survey_clips(const Survey *survey, const jib_view *view);

/* Whether a triangle crosses the line, other than within a millimetre of `to`. */
bool survey_blocks(const Survey *survey, jib_vec3 from, jib_vec3 to);

#endif
