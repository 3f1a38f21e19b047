# The generated scenes. They need neither a window nor Lua.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CGLM REQUIRED cglm)

add_library(jib_scenes STATIC
  car.c hall.c helicopter.c landscape.c marker.c motion.c props.c road.c rooms.c scene.c shape.c sprites.c
  town.c walker.c)
target_include_directories(jib_scenes PUBLIC .)
target_include_directories(jib_scenes SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_link_libraries(jib_scenes PUBLIC jib::jib m)
