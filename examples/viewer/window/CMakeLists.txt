# The window of `jib view`. C, but for the Dear ImGui panels.
find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET imgui sdl2 epoxy stb)
find_file(JIB_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF
  DOC "The panels' TrueType font; without one they use Dear ImGui's own")

add_library(jib_window STATIC
  actions.c display.c input.c layout.c outside.c overlay.c renderer.c review.c saving.c session.c
  shaders.c sources.c trace.c tweaks.c view.c viewer.c
  panels.cpp panel_hud.cpp panel_settings.cpp panel_side.cpp panel_timeline.cpp)
target_include_directories(jib_window PUBLIC .)
set_target_properties(jib_window PROPERTIES CXX_STANDARD 17)
target_compile_definitions(jib_window PRIVATE JIB_FONT="${JIB_FONT}")
target_link_libraries(jib_window PUBLIC jib_film PkgConfig::WINDOW)
