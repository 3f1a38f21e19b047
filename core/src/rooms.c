/* Choosing the room, and confining the view to it. */
#include "rooms.h"

#include "director.h"
#include "drawing.h"

/* Seconds. A room whose bounds change again within this is moving, and carries the view along. */
#define MOVING_ROOM_TIME 0.15

typedef struct Room {
    Box bounds, trigger;
    Polygon polygon; /* a rectangle has no points */
    bool cut;
} Room;

static int room_count(const Rig *rig) {
    return (int)(rig->tuning.bounds.rooms + rig->tuning.bounds.polygons);
}

static Box box_of(jib_vec3 center, jib_vec3 size) {
    return (Box){center.x, center.y, size.x / 2, size.y / 2};
}

static Room rectangle_of(const jib_value *fields) {
    const jib_value *center = &fields[ROOM_TRIGGER_CENTER], *size = &fields[ROOM_TRIGGER_SIZE];
    jib_vec3 middle = vec_add(fields[ROOM_CENTER].as.vector, fields[ROOM_OFFSET].as.vector);
    return (Room){box_of(middle, fields[ROOM_SIZE].as.vector),
                  box_of(center->type ? center->as.vector : middle,
                         (size->type ? size : &fields[ROOM_SIZE])->as.vector),
                  .cut = fields[ROOM_CUT].as.boolean};
}

static Room room_of(const Rig *rig, int number) {
    int index = number - 1, rectangles = (int)rig->tuning.bounds.rooms;
    if (index < rectangles)
        return rectangle_of(RIG_SETTING(rig, bounds, rooms)->as.list.items[index].as.list.items);
    const jib_value *fields =
        RIG_SETTING(rig, bounds, polygons)->as.list.items[index - rectangles].as.list.items;
    Polygon polygon = {fields[POLYGON_POINTS].as.list.items, fields[POLYGON_POINTS].as.list.count};
    Box bounds = jib_polygon_bounds(polygon);
    return (Room){bounds, bounds, polygon, fields[POLYGON_CUT].as.boolean};
}

Polygon jib_rooms_polygon(const Rig *rig) {
    /* A script may have shortened the lists since the room was chosen. */
    int number = rig->rooms.current;
    bool is_polygon = number > (int)rig->tuning.bounds.rooms && number <= room_count(rig);
    return is_polygon ? room_of(rig, number).polygon : (Polygon){0};
}

/* Negative inside. */
static double distance_outside(Box box, jib_vec3 point) {
    return greatest(fabs(point.x - box.x) - box.half_width,
                    fabs(point.y - box.y) - box.half_height);
}

static double outside_trigger(const Room *room, jib_vec3 point) {
    return room->polygon.count ? jib_polygon_distance(room->polygon, point)
                               : distance_outside(room->trigger, point);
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
    Room best_room = room_of(rig, best);
    for (int number = 2; number <= room_count(rig); number++) {
        Room room = room_of(rig, number);
        double outside = outside_trigger(&room, point);
        double best_outside = outside_trigger(&best_room, point);
        if (best_outside > 0 ? outside < best_outside
                             : outside <= 0 && holds(best_room.trigger, room.trigger)) {
            best = number;
            best_room = room;
        }
    }
    return best;
}

/* The doorway's width is the hysteresis: going back takes twice that from where it changed. */
static int next_room(const Rig *rig, jib_vec3 point) {
    int current = rig->rooms.current, candidate = room_at(rig, point);
    Room here = room_of(rig, current), there = room_of(rig, candidate);
    double doorway = rig->tuning.bounds.doorway, depth = -outside_trigger(&there, point);
    bool has_left = depth >= 0 && outside_trigger(&here, point) > doorway;
    bool is_nested = depth >= 0 && holds(here.trigger, there.trigger);
    return has_left || is_nested ? candidate : current;
}

/* An edit may have moved the current room to another place in the list, changed its bounds, or
 * taken it out. */
static int find_again(const Rig *rig) {
    const Rooms *rooms = &rig->rooms;
    int count = room_count(rig);
    for (int number = 1; number <= count; number++)
        if (same_box(room_of(rig, number).bounds, rooms->bounds))
            return number;
    if (rooms->current > count)
        return 0;
    jib_vec3 center = vec(rooms->bounds.x, rooms->bounds.y, 0);
    bool is_same_room = distance_outside(room_of(rig, rooms->current).bounds, center) <= 0;
    return is_same_room ? rooms->current : 0;
}

bool jib_rooms_update(Rig *rig, double dt, bool fresh) {
    Rooms *rooms = &rig->rooms;
    bool had_room = rooms->current != 0, cut = false, changed = had_room;
    uint32_t version = RIG_SECTION(rig, bounds)->version;
    if (rooms->version != version)
        rooms->current = had_room ? find_again(rig) : 0;
    rooms->version = version;

    if (room_count(rig) > 0) {
        jib_vec3 point = rig->target->now.position;
        int last = rooms->current;
        rooms->current = fresh || !last ? room_at(rig, point) : next_room(rig, point);
        Room room = room_of(rig, rooms->current);
        /* Two polygons can have the same bounds. */
        bool is_other_polygon = room.polygon.count && rooms->current != last;
        changed = !had_room || is_other_polygon || !same_box(room.bounds, rooms->bounds);
        cut = room.cut || rig->tuning.bounds.glide_time == 0;
        rooms->bounds = room.bounds;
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

static Box view_of(const jib_pose *pose, double aspect) {
    jib_vec3 right = quat_rotate(pose->rotation, vec(pose->ortho_size * aspect, 0, 0));
    jib_vec3 up = quat_rotate(pose->rotation, vec(0, pose->ortho_size, 0));
    return (Box){pose->position.x, pose->position.y, fabs(right.x) + fabs(up.x),
                 fabs(right.y) + fabs(up.y)};
}

jib_vec3 jib_rooms_confine(const Rig *rig, const jib_pose *pose, double aspect, jib_vec3 subject) {
    if (!rig->rooms.current)
        return pose->position;
    Box view = view_of(pose, aspect), room = rig->rooms.bounds;
    Polygon polygon = jib_rooms_polygon(rig);
    if (polygon.count) {
        jib_polygon_fit(polygon, subject, &view);
    } else {
        view.x = confine_axis(view.x, room.x, room.half_width - view.half_width);
        view.y = confine_axis(view.y, room.y, room.half_height - view.half_height);
    }
    return vec(view.x, view.y, pose->position.z);
}

void jib_rooms_apply(const Rig *rig, Detour *detour, jib_pose *pose, double aspect) {
    const Rooms *rooms = &rig->rooms;
    Polygon polygon = jib_rooms_polygon(rig);
    if (detour->room != rooms->current || rig->director->cut)
        *detour = (Detour){rooms->current};
    if (polygon.count) {
        Box view =
            jib_detour_step(detour, polygon, rig->target->now.position, view_of(pose, aspect),
                            rig->tuning.bounds.glide_time, rig->runtime->dt);
        pose->position = vec(view.x, view.y, pose->position.z);
    } else {
        pose->position = jib_rooms_confine(rig, pose, aspect, rig->target->now.position);
    }
    if (rooms->glide_left > 0) {
        double t = smoothstep(1 - rooms->glide_left / rig->tuning.bounds.glide_time);
        pose->position.x = lerp(rooms->glide_from.x, pose->position.x, t);
        pose->position.y = lerp(rooms->glide_from.y, pose->position.y, t);
    }
}

static void draw_side(const Rig *rig, jib_vec3 from, jib_vec3 to, uint32_t color) {
    from.z = to.z = rig->target->now.position.z;
    jib_draw(rig->director, "room", (jib_drawing){.a = from, .b = to, .color = color});
}

static void draw_box(const Rig *rig, Box box, uint32_t color) {
    double left = box.x - box.half_width, right = box.x + box.half_width;
    double bottom = box.y - box.half_height, top = box.y + box.half_height;
    jib_vec3 corners[] = {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    for (int i = 0; i < 4; i++)
        draw_side(rig, corners[i], corners[(i + 1) % 4], color);
}

void jib_rooms_draw(const Rig *rig) {
    for (int number = 1; number <= room_count(rig); number++) {
        Room room = room_of(rig, number);
        uint32_t color = number == rig->rooms.current ? COLOR_ROOM : COLOR_IDLE;
        if (!same_box(room.trigger, room.bounds))
            draw_box(rig, room.trigger, COLOR_TRIGGER);
        if (!room.polygon.count)
            draw_box(rig, room.bounds, color);
        for (size_t i = 0; i < room.polygon.count; i++)
            draw_side(rig, polygon_point(room.polygon, i), polygon_point(room.polygon, i + 1),
                      color);
    }
}
