/* Resamples a take. States are interpolated; movements and durations are shared out over the time
 * they took, so their sums hold; and each event goes to the first frame that is not before it. */
#include "table.h"

/* Of a frame. A row that is late by less, as rounded times are, counts as on time. */
static const double slack = 1e-3;

typedef struct Sampler {
    const Take *from;
    Take *to;
    size_t first, next; /* the rows that fall in this frame: `first` up to but not `next` */
    double share;       /* how far this frame lies from row `next - 1` to row `next` */
    double last_share;  /* of row `first`, that earlier frames took */
    size_t presses;     /* of the switch button, still to be played */
} Sampler;

/* A row that gives no duration lasts since the row before it. */
static double amount(const Sampler *sampler, size_t row, size_t column) {
    const Take *take = sampler->from;
    double cell = take_row(take, row)->cells[column];
    Field field = take->layout.columns[column].field;
    if (given(cell))
        return cell;
    bool is_duration = field == FIELD_DT || field == FIELD_REAL_DT;
    return is_duration && row > 0 ? take_elapsed(take, row) - take_elapsed(take, row - 1) : 0;
}

static double shared_sum(const Sampler *sampler, size_t column) {
    double sum = 0;
    for (size_t i = sampler->first; i <= sampler->next && i < sampler->from->row_count; i++) {
        double begin = i == sampler->first ? sampler->last_share : 0;
        double end = i == sampler->next ? sampler->share : 1;
        sum += amount(sampler, i, column) * (end - begin);
    }
    return sum;
}

/* A respawn clears the crashes before it. */
static double event_sum(const Sampler *sampler, size_t index) {
    const Column *column = &sampler->from->layout.columns[index];
    const TakeTarget *target = &sampler->from->layout.targets[column->target];
    double sum = 0;
    for (size_t i = sampler->first; i < sampler->next; i++) {
        if (column->field == FIELD_CRASH &&
            cell_or(take_row(sampler->from, i), target, FIELD_RESPAWN, 0) != 0)
            sum = 0;
        sum += amount(sampler, i, index);
    }
    return sum;
}

/* The latest value given in this frame, or else the one that stands from the row before. */
static double latest(const Sampler *sampler, size_t column) {
    size_t row = sampler->next - 1;
    while (row > sampler->first && !given(take_row(sampler->from, row)->cells[column]))
        row--;
    return take_row(sampler->from, row)->cells[column];
}

static bool held(const Sampler *sampler, size_t column) {
    bool down = amount(sampler, sampler->next - 1, column) != 0;
    for (size_t i = sampler->first; i < sampler->next; i++)
        down |= amount(sampler, i, column) != 0;
    /* Part of the next row's look is in this frame, and must come with that row's button. */
    if (sampler->from->layout.columns[column].field == FIELD_FREE_LOOK && sampler->share > 0) {
        const Row *next = take_row(sampler->from, sampler->next);
        const TakeTarget *main = sampler->from->layout.targets;
        if (cell_or(next, main, FIELD_LOOK_X, 0) != 0 || cell_or(next, main, FIELD_LOOK_Y, 0) != 0)
            down |= amount(sampler, sampler->next, column) != 0;
    }
    return down;
}

/* Every press stays a press, with a frame of release before the next. */
static bool pressed(Sampler *sampler, size_t column) {
    for (size_t i = sampler->first; i < sampler->next; i++)
        sampler->presses +=
            amount(sampler, i, column) != 0 && (i == 0 || amount(sampler, i - 1, column) == 0);
    size_t count = sampler->to->row_count;
    if (count > 1 && take_row(sampler->to, count - 2)->cells[column] != 0)
        return sampler->presses == 0 && amount(sampler, sampler->next - 1, column) != 0;
    if (sampler->presses == 0)
        return false;
    sampler->presses--;
    return true;
}

/* One part of the rotation `share` of the short way from one row's to another's. */
static double slerp_part(const Row *a, const Row *b, const int columns[4], size_t part,
                         double share) {
    double aa = 0, bb = 0, ab = 0;
    for (int i = 0; i < 4; i++) {
        aa += a->cells[columns[i]] * a->cells[columns[i]];
        bb += b->cells[columns[i]] * b->cells[columns[i]];
        ab += a->cells[columns[i]] * b->cells[columns[i]];
    }
    double angle = fmax(acos(fmin(fabs(ab) / sqrt(aa * bb), 1)), 1e-9);
    return (a->cells[part] / sqrt(aa) * sin(angle * (1 - share)) +
            b->cells[part] / copysign(sqrt(bb), ab) * sin(angle * share)) /
           sin(angle);
}

/* A target holds still before a teleport, and moves on as if there were no warp. */
static double interpolated(const Sampler *sampler, size_t index) {
    double value = latest(sampler, index);
    if (sampler->share == 0)
        return value;
    const Column *column = &sampler->from->layout.columns[index];
    const TakeTarget *target = &sampler->from->layout.targets[column->target];
    const Row *before = take_row(sampler->from, sampler->next - 1);
    const Row *after = take_row(sampler->from, sampler->next);
    double goal = after->cells[index];
    if (!given(before->cells[index]) || !given(goal) ||
        cell_or(after, target, FIELD_TELEPORT, 0) != 0)
        return value;
    Field group;
    field_group(column->field, &group);
    if (group == FIELD_QX)
        return slerp_part(before, after, &target->columns[FIELD_QX], index, sampler->share);
    if (group == FIELD_X)
        goal -= cell_or(after, target, (int)(FIELD_WARP_X + column->field - FIELD_X), 0);
    return value + (goal - value) * sampler->share;
}

static double sample(Sampler *sampler, size_t column, double elapsed) {
    Field field = sampler->from->layout.columns[column].field;
    if (field < FIELD_WARP_X || field == FIELD_TELEMETRY)
        return interpolated(sampler, column);
    if (field <= FIELD_TELEPORT)
        return event_sum(sampler, column);
    switch (field) {
    case FIELD_T:
        return take_row(sampler->from, 0)->cells[column] + elapsed;
    case FIELD_DT:
    case FIELD_REAL_DT:
    case FIELD_LOOK_X:
    case FIELD_LOOK_Y:
    case FIELD_ZOOM:
        return shared_sum(sampler, column);
    case FIELD_FREE_LOOK:
    case FIELD_LOOK_BACK:
        return held(sampler, column);
    case FIELD_SWITCH:
        return pressed(sampler, column);
    case FIELD_MODE:
    case FIELD_EVENT:
        return NAN;
    default:
        return latest(sampler, column);
    }
}

/* Every command is kept. Of several modes the last wins, as it would in the runtime. */
static bool gather_texts(const Sampler *sampler, Row *row, Failure *failure) {
    const int *columns = sampler->from->layout.targets->columns;
    const char *mode = NULL;
    for (size_t i = sampler->first; i < sampler->next; i++) {
        const Row *source = take_row(sampler->from, i);
        const char *event = take_text(sampler->from, source, FIELD_EVENT);
        if (event && !take_add_text(sampler->to, &row->cells[columns[FIELD_EVENT]], event, failure))
            return false;
        if (take_text(sampler->from, source, FIELD_MODE))
            mode = take_text(sampler->from, source, FIELD_MODE);
        if (event || take_text(sampler->from, source, FIELD_MODE))
            row->line = source->line;
    }
    return !mode || take_add_text(sampler->to, &row->cells[columns[FIELD_MODE]], mode, failure);
}

static void advance(Sampler *sampler, double elapsed, double tolerance) {
    const Take *take = sampler->from;
    sampler->first = sampler->next;
    sampler->last_share = sampler->share;
    while (sampler->next < take->row_count &&
           take_elapsed(take, sampler->next) <= elapsed + tolerance)
        sampler->next++;
    sampler->share = 0;
    if (sampler->next < take->row_count) {
        double before = take_elapsed(take, sampler->next - 1);
        sampler->share = fmax(0, (elapsed - before) / (take_elapsed(take, sampler->next) - before));
    }
}

/* The rows after the last frame are too few for another, so their events join it. Where the
 * target stands in that frame still follows from its time, unless the target then jumps. */
static bool add_frame(Sampler *sampler, double elapsed, bool last, Failure *failure) {
    const Layout *layout = &sampler->from->layout;
    Sampler events = *sampler;
    if (last) {
        events.next = sampler->from->row_count;
        events.share = 0;
    }
    Row *row = take_add_row(sampler->to, elapsed, take_row(sampler->from, sampler->next - 1)->line,
                            failure);
    if (!row)
        return false;
    bool jumps = false;
    for (size_t i = 0; last && i < layout->column_count; i++) {
        Field field = layout->columns[i].field;
        if (field == FIELD_TELEPORT || (field >= FIELD_WARP_X && field < FIELD_CRASH))
            jumps |= event_sum(&events, i) != event_sum(sampler, i);
    }
    for (size_t i = 0; i < layout->column_count; i++) {
        Field field = layout->columns[i].field;
        bool timed = field < FIELD_WARP_X || field == FIELD_TELEMETRY || field == FIELD_DT ||
                     field == FIELD_REAL_DT;
        row->cells[i] = sample(timed && !jumps ? sampler : &events, i, elapsed);
    }
    sampler->presses = events.presses;
    return gather_texts(&events, row, failure);
}

static bool add_frames(Sampler *sampler, double hz, Failure *failure) {
    const Take *take = sampler->from;
    double frames = floor(take_elapsed(take, take->row_count - 1) * hz + slack) + 1;
    if (frames > MAX_ROWS || frames * (double)take->layout.column_count > MAX_CELLS)
        return FAIL(failure, "%s: %.0f frames at %g Hz are past the limit of %d rows or %d cells",
                    take->name, frames, hz, MAX_ROWS, MAX_CELLS);
    for (size_t frame = 0; frame < (size_t)frames; frame++) {
        double elapsed = (double)frame / hz;
        advance(sampler, elapsed, slack / hz);
        if (!add_frame(sampler, elapsed, frame + 1 == (size_t)frames, failure))
            return false;
    }
    return true;
}

Take *take_resample(const Take *take, double hz, Failure *failure) {
    Take *resampled = malloc(sizeof *resampled);
    if (!resampled) {
        failure_set(failure, "%s: out of memory", take->name);
        return NULL;
    }
    *resampled = *take;
    resampled->rows = resampled->texts = (Buffer){0};
    resampled->row_count = 0;
    if (add_frames(&(Sampler){.from = take, .to = resampled}, hz, failure))
        return resampled;
    take_free(resampled);
    return NULL;
}
