// Bullet's sweep misses what the sphere touches at the start, so a contact test comes first.
#include "caster.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

namespace {

bool blocks(const jib_sweep &sweep, const btBroadphaseProxy &proxy) {
    const auto *body = static_cast<const btCollisionObject *>(proxy.m_clientObject);
    auto owner = jib_target(body->getUserIndex());
    bool skipped = owner && (owner == sweep.skip[0] || owner == sweep.skip[1]);
    bool is_trigger = !body->hasContactResponse();
    return !skipped && !is_trigger && (proxy.m_collisionFilterGroup & sweep.mask);
}

struct DeepestContact : btCollisionWorld::ContactResultCallback {
    const jib_sweep &sweep;
    const btCollisionObject &probe;
    jib_hit &hit;

    DeepestContact(const jib_sweep &asked, const btCollisionObject &sphere, jib_hit &answer)
        : sweep(asked), probe(sphere), hit(answer) {}

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return blocks(sweep, *proxy);
    }

    btScalar addSingleResult(btManifoldPoint &contact, const btCollisionObjectWrapper *first, int,
                             int, const btCollisionObjectWrapper *, int, int) override {
        if (-contact.getDistance() > hit.depth) {
            bool probe_is_first = first->getCollisionObject() == &probe;
            hit.hit = hit.overlap = true;
            hit.depth = -contact.getDistance();
            hit.normal = to_jib(contact.m_normalWorldOnB * (probe_is_first ? 1 : -1));
        }
        return 0;
    }
};

struct FirstHit : btCollisionWorld::ClosestConvexResultCallback {
    const jib_sweep &sweep;

    FirstHit(const jib_sweep &asked, const btVector3 &from, const btVector3 &to)
        : ClosestConvexResultCallback(from, to), sweep(asked) {}

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return blocks(sweep, *proxy);
    }
};

btTransform at(const btVector3 &place) {
    return btTransform(btQuaternion::getIdentity(), place);
}

} // namespace

void cast_in_bullet(void *world, const jib_sweep *sweep, jib_hit *hit) {
    auto &physics = *static_cast<btCollisionWorld *>(world);
    btVector3 from = to_bullet(sweep->origin);
    btVector3 to = from + to_bullet(sweep->direction) * btScalar(sweep->length);
    btSphereShape sphere(btScalar(sweep->radius));

    btCollisionObject probe;
    probe.setCollisionShape(&sphere);
    probe.setWorldTransform(at(from));
    DeepestContact contact(*sweep, probe, *hit);
    physics.contactTest(&probe, contact);
    if (hit->hit || from == to)
        return;

    FirstHit first(*sweep, from, to);
    physics.convexSweepTest(&sphere, at(from), at(to), first);
    if (first.hasHit()) {
        hit->hit = true;
        hit->distance = first.m_closestHitFraction * sweep->length;
        hit->normal = to_jib(first.m_hitNormalWorld);
    }
}
