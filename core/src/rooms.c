/* Choosing the room, and confining the view to it. */
#include "rooms.h"

#include "drawing.h"
#include "rig.h"

/* Seconds. A room whose bounds change again within this is moving, and carries the view along. */
#define MOVING_ROOM_TIME 0.15

static const jib_value *fields_of(const Rig *rig, int number) {
    return RIG_SETTING(rig, bounds, rooms)->as.list.items[number - 1].as.list.items;
}

static Box box_of(jib_vec3 center, jib_vec3 size) {
    return (Box){center.x, center.y, size.x / 2, size.y / 2};
}

static Box bounds_of(const jib_value *room) {
    return box_of(vec_add(room[ROOM_CENTER].as.vector, room[ROOM_OFFSET].as.vector),
                  room[ROOM_SIZE].as.vector);
}

static Box trigger_of(const jib_value *room) {
    const jib_value *center = &room[ROOM_TRIGGER_CENTER], *size = &room[ROOM_TRIGGER_SIZE];
    Box bounds = bounds_of(room);
    return box_of(center->type ? center->as.vector : vec(bounds.x, bounds.y, 0),
                  (size->type ? size : &room[ROOM_SIZE])->as.vector);
}

/* Negative inside. */
static double distance_outside(Box box, jib_vec3 point) {
    return greatest(fabs(point.x - box.x) - box.half_width,
                    fabs(point.y - box.y) - box.half_height);
}

static bool holds(Box outer, Box inner) {
    return fabs(inner.x - outer.x) + inner.half_width <= outer.half_width &&
           fabs(inner.y - outer.y) + inner.half_height <= outer.half_height;
}

static bool same_box(Box a, Box b) {
    return holds(a, b) && holds(b, a);
}

/* The innermost room whose trigger holds the point, or failing that the nearest. */
static int room_at(const Rig *rig, jib_vec3 point) {
    int best = 1;
    Box best_trigger = trigger_of(fields_of(rig, best));
    for (int number = 2; number <= (int)rig->tuning.bounds.rooms; number++) {
        Box trigger = trigger_of(fields_of(rig, number));
        double outside = distance_outside(trigger, point);
        double best_outside = distance_outside(best_trigger, point);
        if (best_outside > 0 ? outside < best_outside
                             : outside <= 0 && holds(best_trigger, trigger)) {
            best = number;
            best_trigger = trigger;
        }
    }
    return best;
}

/* The doorway's width is the hysteresis: going back takes twice that from where it changed. */
static int next_room(const Rig *rig, jib_vec3 point) {
    int current = rig->rooms.current, candidate = room_at(rig, point);
    Box here = trigger_of(fields_of(rig, current)), there = trigger_of(fields_of(rig, candidate));
    double doorway = rig->tuning.bounds.doorway, depth = -distance_outside(there, point);
    bool has_left = depth >= 0 && distance_outside(here, point) > doorway;
    bool is_nested = depth >= 0 && holds(here, there);
    return has_left || is_nested ? candidate : current;
}

/* An edit may have moved the current room to another place in the list, changed its bounds, or
 * taken it out. */
static int find_again(const Rig *rig) {
    const Rooms *rooms = &rig->rooms;
    int count = (int)rig->tuning.bounds.rooms;
    for (int number = 1; number <= count; number++)
        if (same_box(bounds_of(fields_of(rig, number)), rooms->bounds))
            return number;
    if (rooms->current > count)
        return 0;
    jib_vec3 center = vec(rooms->bounds.x, rooms->bounds.y, 0);
    bool is_same_room = distance_outside(bounds_of(fields_of(rig, rooms->current)), center) <= 0;
    return is_same_room ? rooms->current : 0;
}

bool jib_rooms_update(Rig *rig, double dt, bool fresh) {
    Rooms *rooms = &rig->rooms;
    bool had_room = rooms->current != 0, cut = false, changed = had_room;
    uint32_t version = RIG_SECTION(rig, bounds)->version;
    if (rooms->version != version)
        rooms->current = had_room ? find_again(rig) : 0;
    rooms->version = version;

    if (rig->tuning.bounds.rooms > 0) {
        jib_vec3 point = rig->target->now.position;
        int last = rooms->current;
        rooms->current = fresh || !last ? room_at(rig, point) : next_room(rig, point);
        const jib_value *room = fields_of(rig, rooms->current);
        changed = !had_room || !same_box(bounds_of(room), rooms->bounds);
        cut = room[ROOM_CUT].as.boolean || rig->tuning.bounds.glide_time == 0;
        rooms->bounds = bounds_of(room);
        /* A glide for each step of a moving room would never get under way. */
        if (changed && rooms->current == last) {
            changed = rooms->moving_left == 0;
            rooms->moving_left = MOVING_ROOM_TIME;
        }
    }
    rooms->moving_left = greatest(rooms->moving_left - dt, 0);
    if (fresh || (changed && cut)) {
        rooms->glide_left = 0;
        return !fresh;
    }
    if (changed) {
        rooms->glide_left = rig->tuning.bounds.glide_time;
        rooms->glide_from = rooms->last_center;
    }
    rooms->glide_left = clamp(rooms->glide_left - dt, 0, rig->tuning.bounds.glide_time);
    return false;
}

static double confine_axis(double place, double center, double play) {
    return play > 0 ? clamp(place, center - play, center + play) : center;
}

jib_vec3 jib_rooms_confine(const Rig *rig, const jib_pose *pose, double aspect) {
    if (!rig->rooms.current)
        return pose->position;
    const Box *room = &rig->rooms.bounds;
    jib_vec3 right = quat_rotate(pose->rotation, vec(pose->ortho_size * aspect, 0, 0));
    jib_vec3 up = quat_rotate(pose->rotation, vec(0, pose->ortho_size, 0));
    return vec(
        confine_axis(pose->position.x, room->x, room->half_width - fabs(right.x) - fabs(up.x)),
        confine_axis(pose->position.y, room->y, room->half_height - fabs(right.y) - fabs(up.y)),
        pose->position.z);
}

void jib_rooms_apply(Rig *rig, jib_pose *pose, double aspect) {
    Rooms *rooms = &rig->rooms;
    pose->position = jib_rooms_confine(rig, pose, aspect);
    if (rooms->glide_left > 0) {
        double t = smoothstep(1 - rooms->glide_left / rig->tuning.bounds.glide_time);
        pose->position.x = lerp(rooms->glide_from.x, pose->position.x, t);
        pose->position.y = lerp(rooms->glide_from.y, pose->position.y, t);
    }
}

static void draw_box(const Rig *rig, Box box, uint32_t color) {
    static const double corners[5][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    jib_vec3 last = {0};
    for (int i = 0; i < 5; i++) {
        jib_vec3 corner = vec(box.x + corners[i][0] * box.half_width,
                              box.y + corners[i][1] * box.half_height, rig->target->now.position.z);
        if (i > 0)
            jib_draw(rig->director, "room", (jib_drawing){.a = last, .b = corner, .color = color});
        last = corner;
    }
}

void jib_rooms_draw(const Rig *rig) {
    for (int number = 1; number <= (int)rig->tuning.bounds.rooms; number++) {
        const jib_value *room = fields_of(rig, number);
        if (!same_box(trigger_of(room), bounds_of(room)))
            draw_box(rig, trigger_of(room), COLOR_TRIGGER);
        draw_box(rig, bounds_of(room), number == rig->rooms.current ? COLOR_ROOM : COLOR_IDLE);
    }
}
