# Builds on its own against an installed Jib, or as a part of Jib's build.
cmake_minimum_required(VERSION 3.21)
project(bullet_game CXX)

if(NOT TARGET jib::jib)
  find_package(jib 0.1 REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(GAME REQUIRED IMPORTED_TARGET bullet sdl2)

add_executable(bullet_game arena.cpp caster.cpp game.cpp main.cpp window.cpp)
set_target_properties(bullet_game PROPERTIES CXX_STANDARD 17)
target_compile_definitions(bullet_game PRIVATE RIG_FILE="${CMAKE_CURRENT_SOURCE_DIR}/rig.lua")
target_link_libraries(bullet_game PRIVATE jib::jib PkgConfig::GAME)
