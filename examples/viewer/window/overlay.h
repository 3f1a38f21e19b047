/* The lines over the views: paths, the frustum, and what the layers and scripts draw. */
#ifndef OVERLAY_H
#define OVERLAY_H

#include "viewer.h"

void overlay_draw(const Viewer *viewer);

#endif
