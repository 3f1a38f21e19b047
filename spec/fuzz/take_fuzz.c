/* Any bytes are either refused with a message or are a take that resamples and plays to finite
 * poses, with time running forwards. */
#include "playback.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 16 };

static void require(bool holds) {
    if (!holds)
        abort();
}

static void play(const Take *take) {
    static const Options options;
    Failure failure;
    Stage stage;
    require(stage_open(&stage, &options, NULL, &(jib_config){0}, &failure));
    Playback playback = {.stage = &stage, .take = take};
    Frame frame;
    while (playback.row < take_row_count(take) && playback.row < FRAMES &&
           playback_step(&playback, &frame, &failure)) {
        jib_vec3 eye = frame.view.position;
        require(isfinite(eye.x) && isfinite(eye.y) && isfinite(eye.z));
    }
    stage_close(&stage);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Failure failure = {""};
    Take *take = take_parse("fuzz", (const char *)bytes, count, &failure);
    require(take || *failure.message);
    if (!take)
        return 0;

    size_t rows = take_row_count(take);
    require(rows > 0 && take_elapsed(take, 0) == 0);
    for (size_t row = 1; row < rows; row++)
        require(take_elapsed(take, row) >= take_elapsed(take, row - 1));

    Take *resampled = take_resample(take, FRAMES / (1 + take_elapsed(take, rows - 1)), &failure);
    require(resampled);
    play(count % 2 ? take : resampled);
    take_free(resampled);
    take_free(take);
    return 0;
}
