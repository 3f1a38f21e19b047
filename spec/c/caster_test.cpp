// The Bullet example's caster, on the cases that its game does not meet.
#include "caster.hpp"

#include <btBulletCollisionCommon.h>
#include <csetjmp>
#include <cstdarg>
#include <cstddef>
#include <cstdint>

extern "C" {
#include <cmocka.h>
}

namespace {

// A 2 m cube at the origin, on layer 4, that belongs to target 7.
struct Scene {
    btBoxShape shape{{1, 1, 1}};
    btCollisionObject cube;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    jib_sweep sweep{sizeof sweep, {5, 0, 0}, {-1, 0, 0}, 10, 0.5, 4, {0, 0}};

    Scene() {
        cube.setCollisionShape(&shape);
        cube.setUserIndex(7);
        world.addCollisionObject(&cube, 4);
    }

    jib_hit cast() {
        jib_hit hit{sizeof hit};
        cast_in_bullet(&world, &sweep, &hit);
        return hit;
    }
};

void a_sweep_stops_a_radius_short(void **) {
    jib_hit hit = Scene().cast();
    assert_true(hit.hit && !hit.overlap);
    assert_float_equal(hit.distance, 3.5, 0.002);
    assert_float_equal(hit.normal.x, 1, 0.002);
}

void a_sphere_that_starts_in_contact_is_an_overlap(void **) {
    Scene scene;
    scene.sweep.length = 0;
    assert_false(scene.cast().hit);
    scene.sweep.origin.x = 1.2;
    jib_hit hit = scene.cast();
    assert_true(hit.hit && hit.overlap);
    assert_float_equal(hit.depth, 0.3, 0.002);
    assert_float_equal(hit.normal.x, 1, 0.002);
}

void other_layers_skipped_targets_and_triggers_let_it_pass(void **) {
    Scene masked, skipped, trigger;
    masked.sweep.mask = 3;
    skipped.sweep.skip[1] = 7;
    trigger.cube.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    assert_false(masked.cast().hit);
    assert_false(skipped.cast().hit);
    assert_false(trigger.cast().hit);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_stops_a_radius_short),
        cmocka_unit_test(a_sphere_that_starts_in_contact_is_an_overlap),
        cmocka_unit_test(other_layers_skipped_targets_and_triggers_let_it_pass)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
