/* Meshes, and casts against them and the host's physics. */
#include "world.h"

#include "bvh.h"
#include "target.h"

enum { MAX_TRIANGLES = 32 << 20 };

/* The tree stays in the host's axes and units, so the vertices keep their exact values. */
struct Mesh {
    jib_mesh id;
    Bvh *bvh;
    uint32_t layers;
    jib_target owner;
    jib_vec3 position; /* in the host's axes and units, from Jib's origin */
    jib_quat rotation;
    bool turned;
};

static jib_status check_mesh(jib_runtime *runtime, const jib_mesh_data *data) {
    if (data->triangle_count == 0)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "the mesh has no triangles");
    if (data->triangle_count > MAX_TRIANGLES)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "a mesh holds at most %d triangles",
                        MAX_TRIANGLES);
    TRY(jib_require(runtime, data->vertices, "jib_mesh_data.vertices"));
    for (size_t i = 0; i < 3 * data->triangle_count; i++) {
        size_t index = data->indices ? data->indices[i] : i;
        if (index >= data->vertex_count)
            return jib_fail(runtime, JIB_ERROR_ARGUMENT, "triangle %zu uses vertex %zu of only %zu",
                            i / 3, index, data->vertex_count);
        const float *vertex = &data->vertices[3 * index];
        if (!vec_is_usable(vec(vertex[0], vertex[1], vertex[2])))
            return jib_fail(runtime, JIB_ERROR_ARGUMENT, "vertex %zu is not finite", index);
    }
    Target *owner;
    return data->owner ? jib_find_target(runtime, data->owner, &owner) : JIB_OK;
}

jib_status jib_mesh_create(jib_runtime *runtime, const jib_mesh_data *given, jib_mesh *out) {
    jib_mesh_data data;
    TRY(jib_enter_idle(runtime));
    TRY(jib_require(runtime, out, "out"));
    *out = 0;
    TRY(READ_SIZED(runtime, jib_mesh_data, &data, given));
    TRY(check_mesh(runtime, &data));

    Mesh *mesh = jib_allocate(runtime, sizeof *mesh);
    if (!mesh)
        return JIB_ERROR_MEMORY;
    *mesh = (Mesh){.layers = data.layers ? data.layers : 1,
                   .owner = data.owner,
                   .position = vec_scale(runtime->space.origin, -1)};
    jib_status status = jib_enrol(runtime, ID_MESH, &runtime->meshes, mesh, &mesh->id);
    if (status) {
        jib_free(runtime, mesh);
        return status;
    }
    mesh->bvh =
        jib_bvh_build(&runtime->allocator, data.vertices, data.indices, data.triangle_count);
    if (!mesh->bvh) {
        jib_mesh_free(runtime, mesh);
        return jib_out_of_memory(runtime);
    }
    *out = mesh->id;
    return JIB_OK;
}

void jib_mesh_free(jib_runtime *runtime, Mesh *mesh) {
    jib_id_retire(runtime, mesh->id);
    jib_list_remove(&runtime->meshes, mesh);
    if (mesh->bvh)
        jib_bvh_free(&runtime->allocator, mesh->bvh);
    jib_free(runtime, mesh);
}

jib_status jib_mesh_destroy(jib_runtime *runtime, jib_mesh id) {
    Mesh *mesh;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_mesh(runtime, id, &mesh));
    jib_mesh_free(runtime, mesh);
    return JIB_OK;
}

jib_status jib_mesh_move(jib_runtime *runtime, jib_mesh id, jib_vec3 position, jib_quat rotation) {
    Mesh *mesh;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_mesh(runtime, id, &mesh));
    TRY(jib_check_vector(runtime, position, "the mesh's position"));
    TRY(jib_check_rotation(runtime, rotation, "the mesh's rotation"));
    mesh->position = vec_sub(position, runtime->space.origin);
    mesh->rotation = quat_unit(rotation);
    mesh->turned = !quat_equal(mesh->rotation, NO_ROTATION);
    return JIB_OK;
}

jib_status jib_set_caster(jib_runtime *runtime, jib_cast_fn cast, void *user) {
    TRY(jib_enter_idle(runtime));
    runtime->caster = cast;
    runtime->caster_user = user;
    return JIB_OK;
}

static bool is_nearer(const jib_hit *than, double distance, bool overlap, double depth) {
    if (!than->hit)
        return true;
    return overlap ? !than->overlap || depth > than->depth : distance < than->distance;
}

static void sweep_mesh(const Mesh *mesh, const jib_sweep *sweep, jib_vec3 origin,
                       jib_hit *nearest) {
    jib_vec3 direction = sweep->direction;
    origin = vec_sub(origin, mesh->position);
    if (mesh->turned) {
        origin = quat_unrotate(mesh->rotation, origin);
        direction = quat_unrotate(mesh->rotation, direction);
    }
    BvhHit hit;
    double length = nearest->hit ? nearest->distance : sweep->length;
    if (!jib_bvh_sweep(mesh->bvh, origin, direction, length, sweep->radius, &hit) ||
        !is_nearer(nearest, hit.distance, hit.overlap, hit.depth))
        return;
    jib_vec3 normal = mesh->turned ? quat_rotate(mesh->rotation, hit.normal) : hit.normal;
    *nearest =
        (jib_hit){sizeof(jib_hit), true, hit.distance, normal, hit.overlap, hit.depth, mesh->id};
}

/* Whatever the host answers, what comes back is in range. */
static void sweep_host(jib_runtime *runtime, const jib_sweep *sweep, jib_hit *nearest) {
    jib_hit hit = {sizeof hit};
    runtime->busy++;
    runtime->caster(runtime->caster_user, sweep, &hit);
    runtime->busy--;
    if (!hit.hit)
        return;
    if (!hit.overlap && !(hit.distance <= sweep->length)) {
        bool is_rounding = hit.distance <= 1.01 * sweep->length + sweep->radius;
        if (!is_rounding && !runtime->caster_faulted)
            jib_log(runtime, JIB_LOG_WARNING,
                    "the caster gave a hit whose distance is not within the sweep's length; such "
                    "hits count as misses");
        runtime->caster_faulted |= !is_rounding;
        return;
    }
    hit.overlap |= hit.distance <= 0;
    hit.distance = hit.overlap ? 0 : hit.distance;
    hit.depth = hit.overlap && hit.depth > 0 ? least(hit.depth, sweep->radius) : 0;
    bool has_normal = vec_is_usable(hit.normal) && !vec_is_zero(hit.normal);
    hit.normal = has_normal ? vec_unit(hit.normal) : vec_scale(sweep->direction, -1);
    if (is_nearer(nearest, hit.distance, hit.overlap, hit.depth))
        *nearest = hit;
}

/* In the host's terms. */
static void sweep_world(jib_runtime *runtime, const jib_sweep *sweep, jib_hit *nearest) {
    *nearest = (jib_hit){sizeof *nearest};
    jib_vec3 origin = vec_sub(sweep->origin, runtime->space.origin);
    runtime->stats.casts++;
    for (size_t i = 0; i < runtime->meshes.count; i++) {
        const Mesh *mesh = runtime->meshes.items[i];
        bool skipped =
            mesh->owner && (mesh->owner == sweep->skip[0] || mesh->owner == sweep->skip[1]);
        if (mesh->layers & sweep->mask && !skipped)
            sweep_mesh(mesh, sweep, origin, nearest);
    }
    if (runtime->caster)
        sweep_host(runtime, sweep, nearest);
}

jib_status jib_cast(jib_runtime *runtime, const jib_sweep *given, jib_hit *out) {
    jib_sweep sweep;
    TRY(jib_enter_idle(runtime));
    TRY(READ_SIZED(runtime, jib_sweep, &sweep, given));
    TRY(jib_check_vector(runtime, sweep.origin, "the sweep's origin"));
    TRY(jib_check_vector(runtime, sweep.direction, "the sweep's direction"));
    TRY(jib_check_amount(runtime, sweep.length, "the sweep's length"));
    TRY(jib_check_amount(runtime, sweep.radius, "the sweep's radius"));
    if (vec_is_zero(sweep.direction) && sweep.length > 0)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "the sweep's direction is zero");
    sweep.direction = vec_is_zero(sweep.direction) ? AXIS_UP : vec_unit(sweep.direction);
    sweep.mask = sweep.mask ? sweep.mask : UINT32_MAX;
    jib_hit hit;
    sweep_world(runtime, &sweep, &hit);
    return WRITE_SIZED(runtime, jib_hit, &hit, out);
}

jib_hit jib_probe(const Probe *probe, jib_vec3 origin, jib_vec3 direction, double length,
                  double radius) {
    const Space *space = &probe->runtime->space;
    jib_sweep sweep = {sizeof sweep,
                       jib_point_out(space, origin),
                       jib_direction_out(space, vec_is_zero(direction) ? AXIS_UP : direction),
                       length * space->units,
                       radius * space->units,
                       probe->mask,
                       {probe->skip[0], probe->skip[1]}};
    jib_hit hit;
    sweep_world(probe->runtime, &sweep, &hit);
    if (hit.hit) {
        hit.distance /= space->units;
        hit.depth /= space->units;
        hit.normal = jib_direction_in(space, hit.normal);
    }
    return hit;
}

static jib_hit shrink_to_fit(const Probe *probe, jib_vec3 origin, jib_vec3 direction, double length,
                             double *radius) {
    for (;;) {
        jib_hit hit = jib_probe(probe, origin, direction, length, *radius);
        if (!hit.overlap || *radius <= MIN_ROOM)
            return hit;
        /* Short of touching, so that it can still slide along the wall. */
        *radius = greatest(hit.depth > 0 ? 0.9 * (*radius - hit.depth) : 0.5 * *radius, MIN_ROOM);
    }
}

jib_hit jib_probe_fitted(const Probe *probe, jib_vec3 origin, jib_vec3 direction, double length,
                         double *radius) {
    double wanted = *radius;
    jib_hit hit = shrink_to_fit(probe, origin, direction, length, radius);
    if (!hit.overlap || length == 0)
        return hit;

    double skipped = least(0.05, length);
    *radius = wanted;
    hit = shrink_to_fit(probe, vec_along(origin, direction, skipped), direction, length - skipped,
                        radius);
    hit.distance += hit.hit && !hit.overlap ? skipped : 0;
    return hit;
}
