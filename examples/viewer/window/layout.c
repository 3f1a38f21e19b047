/* The game at the top left with the timeline below it; the outside view and settings beside it. */
#include "layout.h"

static const float side_width = 340, timeline_height = 168, gap = 2; /* points */

void layout_arrange(Layout *layout, float width, float height, size_t view_count) {
    Rect game = {0, 0, width, height};
    layout->outside = layout->side = layout->timeline = (Rect){0};
    if (!layout->bare && width >= 600 && height >= 360) {
        game.width -= side_width + gap;
        game.height -= timeline_height + gap;
        layout->side = (Rect){width - side_width, 0, side_width, height};
        layout->timeline = (Rect){0, height - timeline_height, game.width, timeline_height};
        if (layout->outside_size == OUTSIDE_SMALL) {
            layout->outside = layout->side;
            layout->outside.height = floorf(0.32F * height);
            layout->side.y = layout->outside.height + gap;
            layout->side.height -= layout->side.y;
        } else if (layout->outside_size == OUTSIDE_LARGE) {
            float half = floorf(game.width / 2);
            layout->outside = (Rect){half + gap, 0, game.width - half - gap, game.height};
            game.width = half;
        }
    }
    float each = fmaxf(1, floorf((game.height + gap) / (float)view_count - gap));
    for (size_t i = 0; i < view_count; i++)
        layout->games[i] = (Rect){0, (each + gap) * (float)i, game.width, each};
}

Rect rect_fit(Rect area, float aspect) {
    float width = fminf(area.width, roundf(area.height * aspect));
    float height = fminf(area.height, roundf(area.width / aspect));
    return (Rect){area.x + floorf((area.width - width) / 2),
                  area.y + floorf((area.height - height) / 2), width, height};
}

bool rect_has(Rect area, float x, float y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
