// Builds and steps the physics, in metres with +Y up, as Jib's default conventions have it.
#include "arena.hpp"

#include <cmath>

btRigidBody *Arena::add(std::unique_ptr<btCollisionShape> shape, const btVector3 &place,
                        btScalar mass, int flags) {
    btVector3 inertia;
    shape->calculateLocalInertia(mass, inertia);
    auto body = std::make_unique<btRigidBody>(mass, nullptr, shape.get(), inertia);
    body->getWorldTransform().setOrigin(place);
    body->setCollisionFlags(flags);
    if (!body->isStaticObject())
        body->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(body.get());
    shapes.push_back(std::move(shape));
    return bodies.emplace_back(std::move(body)).get();
}

btRigidBody *Arena::add_box(const btVector3 &place, const btVector3 &size, int flags) {
    auto box = std::make_unique<btBoxShape>(size / 2);
    box->setMargin(0.002F); // a margin rounds off the corners, and a camera would cut them
    return add(std::move(box), place, 0, flags);
}

btRigidBody *Arena::add_ball(const btVector3 &place) {
    btRigidBody *ball = add(std::make_unique<btSphereShape>(0.5F), place, 1, 0);
    ball->setDamping(0.6F, 0.6F);
    return ball;
}

Arena::Arena() {
    const int fixed = btCollisionObject::CF_STATIC_OBJECT;
    add_box({0, -0.5F, 0}, {26, 1, 26}, fixed);
    for (btScalar side : {-1.0F, 1.0F}) {
        add_box({12.5F * side, 3, 0}, {1, 6, 24}, fixed);
        add_box({0, 3, 12.5F * side}, {24, 6, 1}, fixed);
        add_box({8 * side, 3, -8}, {1, 6, 1}, fixed);
    }
    gate = add_box({0, 2, 3}, {3, 4, 0.5F}, btCollisionObject::CF_KINEMATIC_OBJECT);
    paddle = add_box({0, 1.5F, -6}, {6, 3, 0.4F}, btCollisionObject::CF_KINEMATIC_OBJECT);
    move_obstacles(0);
}

void Arena::move_obstacles(double time) {
    gate->getWorldTransform().getOrigin().setX(btScalar(5 * std::sin(time)));
    paddle->getWorldTransform().setRotation({{0, 1, 0}, btScalar(0.8 * time)});
    world.updateSingleAabb(gate);
    world.updateSingleAabb(paddle);
}
