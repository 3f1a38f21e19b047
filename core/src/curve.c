/* The named blend curves, and smooth ones through a user's weights. */
#include "curve.h"

#include "maths.h"
#include "setting.h"

jib_status jib_curve_read(jib_runtime *runtime, const char *name, const jib_value *value,
                          Curve *out) {
    static const jib_setting curve = {.type = JIB_SETTING_CURVE, .choices = CURVE_NAMES};
    jib_value *checked;
    TRY(jib_setting_check(runtime, name, &curve, value, &checked));
    *out = jib_curve_of(checked);
    jib_free(runtime, checked);
    return JIB_OK;
}

Curve jib_curve_of(const jib_value *value) {
    if (value->type == JIB_TEXT)
        return (Curve){.shape = jib_choice_index(CURVE_NAMES, value->as.text)};
    Curve curve = {.shape = CUSTOM, .count = value->as.list.count};
    for (size_t i = 0; i < curve.count; i++)
        curve.points[i] = value->as.list.items[i].as.number;
    return curve;
}

/* The harmonic mean of the slopes on either side, which keeps the curve between its points. */
static double slope_at(const Curve *curve, size_t index) {
    const double *point = &curve->points[index];
    double before = index > 0 ? point[0] - point[-1] : point[1] - point[0];
    double after = index + 1 < curve->count ? point[1] - point[0] : before;
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static double custom_at(const Curve *curve, double t) {
    double place = t * (double)(curve->count - 1);
    size_t index = (size_t)least(place, (double)(curve->count - 2));
    double f = place - (double)index;
    double bend = slope_at(curve, index) * (1 - f) - slope_at(curve, index + 1) * f;
    return lerp(curve->points[index], curve->points[index + 1], smoothstep(f)) + bend * f * (1 - f);
}

double jib_curve_at(const Curve *curve, double t) {
    t = clamp(t, 0, 1);
    switch (curve->shape) {
    case EASE_IN:
        return t * t;
    case EASE_OUT:
        return t * (2 - t);
    case EASE_IN_OUT:
        return smoothstep(t);
    case SMOOTHER:
        return t * t * t * (t * (t * 6 - 15) + 10);
    case CUSTOM:
        return custom_at(curve, t);
    default:
        return t;
    }
}
