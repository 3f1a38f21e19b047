# Builds on its own against an installed Jib, or as a part of Jib's build.
cmake_minimum_required(VERSION 3.21)
project(bullet_game CXX)

if(NOT TARGET jib::jib)
  find_package(jib 0.1 REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(PHYSICS REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(WINDOWING REQUIRED IMPORTED_TARGET sdl2)
set(CMAKE_CXX_STANDARD 17)

add_library(bullet_caster STATIC caster.cpp)
target_include_directories(bullet_caster PUBLIC .)
target_link_libraries(bullet_caster PUBLIC jib::jib PkgConfig::PHYSICS)

add_executable(bullet_game arena.cpp game.cpp main.cpp window.cpp)
target_compile_definitions(bullet_game PRIVATE RIG_FILE="${CMAKE_CURRENT_SOURCE_DIR}/rig.lua")
target_link_libraries(bullet_game PRIVATE bullet_caster PkgConfig::WINDOWING)
