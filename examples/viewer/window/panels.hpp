// What the panel files share.
#ifndef PANELS_HPP
#define PANELS_HPP

#include <SDL.h>
#include <cglm/struct.h>
#include <imgui.h>
#include <jib.h>

#include <functional>
#include <string>

extern "C" {
#include "actions.h"
#include "canvas.h"
#include "overlay.h"
#include "panels.h"
#include "review.h"
#include "saving.h"
}

enum : uint32_t { COLOR_ACCENT = 0x4FD1C5, COLOR_TEXT = 0xE4E8F0, COLOR_DIM = 0x8E99AE };

ImU32 ink(uint32_t color, float opacity = 1);
void colored_text(uint32_t color, const char *text);

// Begins a fixed panel that fills `area`. End it with ImGui::End.
void begin_panel(const char *name, Rect area);

// A button that is lit while `on`.
bool chip(const char *label, bool on);

// A chip that runs an action, and tells its key.
void action_chip(const char *label, ActionId id, bool on = false);

// Does `deed` at the start of the next frame.
void later(std::function<void(Viewer *)> deed);

void side_panel(Viewer *viewer);
void settings_list(Viewer *viewer, const char *mode);
void timeline_panel(Viewer *viewer);
void hud(const Viewer *viewer);

#endif
