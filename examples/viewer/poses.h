/* The poses file: CSV with a row for each frame, in digits that read back exactly. */
#ifndef POSES_H
#define POSES_H

#include "output.h"
#include "stage.h"

/* Opens --out, unless that names one of the inputs, and writes the header. Finish with
 * output_commit or output_discard. */
bool poses_open(Output *output, const Options *options, Failure *failure);

void poses_write(Output *output, const Frame *frame);

#endif
