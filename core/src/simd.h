/* Four floats at a time: SSE2 where there is SSE2, plain C elsewhere or with JIB_PORTABLE. Only
 * exactly rounded operations belong here, so that the two give the same bits. */
#ifndef JIB_SIMD_H
#define JIB_SIMD_H

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(JIB_PORTABLE)

#include <emmintrin.h>

typedef __m128 Float4;

#define LANEWISE(name, intrinsic, expression)                                                      \
    static inline Float4 name(Float4 a, Float4 b) {                                                \
        return intrinsic(a, b);                                                                    \
    }

static inline Float4 f4_load(const float *from) {
    return _mm_loadu_ps(from);
}

static inline void f4_store(float *to, Float4 a) {
    _mm_storeu_ps(to, a);
}

static inline Float4 f4_set(float x, float y, float z, float w) {
    return _mm_setr_ps(x, y, z, w);
}

static inline Float4 f4_sqrt(Float4 a) {
    return _mm_sqrt_ps(a);
}

/* A bit for each lane in which a > b. */
static inline unsigned f4_above(Float4 a, Float4 b) {
    return (unsigned)_mm_movemask_ps(_mm_cmpgt_ps(a, b));
}

#else

#include <math.h>
#include <string.h>

typedef struct Float4 {
    float lane[4];
} Float4;

#define LANEWISE(name, intrinsic, expression)                                                      \
    static inline Float4 name(Float4 left, Float4 right) {                                         \
        for (int i = 0; i < 4; i++) {                                                              \
            float a = left.lane[i], b = right.lane[i];                                             \
            left.lane[i] = (expression);                                                           \
        }                                                                                          \
        return left;                                                                               \
    }

static inline Float4 f4_load(const float *from) {
    return (Float4){{from[0], from[1], from[2], from[3]}};
}

static inline void f4_store(float *to, Float4 a) {
    memcpy(to, a.lane, sizeof a.lane);
}

static inline Float4 f4_set(float x, float y, float z, float w) {
    return (Float4){{x, y, z, w}};
}

static inline Float4 f4_sqrt(Float4 a) {
    return f4_set(sqrtf(a.lane[0]), sqrtf(a.lane[1]), sqrtf(a.lane[2]), sqrtf(a.lane[3]));
}

static inline unsigned f4_above(Float4 a, Float4 b) {
    unsigned bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (unsigned)(a.lane[i] > b.lane[i]) << i;
    return bits;
}

#endif

LANEWISE(f4_add, _mm_add_ps, (a + b))
LANEWISE(f4_sub, _mm_sub_ps, (a - b))
LANEWISE(f4_mul, _mm_mul_ps, (a * b))
LANEWISE(f4_div, _mm_div_ps, (a / b))
/* These two give `b` when either is NaN. */
LANEWISE(f4_min, _mm_min_ps, (a < b ? a : b))
LANEWISE(f4_max, _mm_max_ps, (a > b ? a : b))

#undef LANEWISE

static inline Float4 f4_all(float value) {
    return f4_set(value, value, value, value);
}

static inline Float4 f4_negate(Float4 a) {
    return f4_sub(f4_all(0), a);
}

static inline Float4 f4_min3(Float4 a, Float4 b, Float4 c) {
    return f4_min(f4_min(a, b), c);
}

static inline Float4 f4_max3(Float4 a, Float4 b, Float4 c) {
    return f4_max(f4_max(a, b), c);
}

/* The lowest lane named in `bits`, which is not zero. */
static inline unsigned first_lane(unsigned bits) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(bits);
#else
    return bits & 1 ? 0 : bits & 2 ? 1 : bits & 4 ? 2 : 3;
#endif
}

/* Four vectors, one in each lane. */
typedef struct Vec3x4 {
    Float4 x, y, z;
} Vec3x4;

static inline Vec3x4 v4_all(float x, float y, float z) {
    return (Vec3x4){f4_all(x), f4_all(y), f4_all(z)};
}

static inline Vec3x4 v4_sub(Vec3x4 a, Vec3x4 b) {
    return (Vec3x4){f4_sub(a.x, b.x), f4_sub(a.y, b.y), f4_sub(a.z, b.z)};
}

static inline Vec3x4 v4_min3(Vec3x4 a, Vec3x4 b, Vec3x4 c) {
    return (Vec3x4){f4_min3(a.x, b.x, c.x), f4_min3(a.y, b.y, c.y), f4_min3(a.z, b.z, c.z)};
}

static inline Vec3x4 v4_max3(Vec3x4 a, Vec3x4 b, Vec3x4 c) {
    return (Vec3x4){f4_max3(a.x, b.x, c.x), f4_max3(a.y, b.y, c.y), f4_max3(a.z, b.z, c.z)};
}

static inline Float4 v4_dot(Vec3x4 a, Vec3x4 b) {
    return f4_add(f4_add(f4_mul(a.x, b.x), f4_mul(a.y, b.y)), f4_mul(a.z, b.z));
}

static inline Vec3x4 v4_cross(Vec3x4 a, Vec3x4 b) {
    return (Vec3x4){f4_sub(f4_mul(a.y, b.z), f4_mul(a.z, b.y)),
                    f4_sub(f4_mul(a.z, b.x), f4_mul(a.x, b.z)),
                    f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x))};
}

#endif
