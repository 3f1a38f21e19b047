# Builds on its own against an installed Jib, or as a part of Jib's build.
cmake_minimum_required(VERSION 3.21)
project(minimal C)

if(NOT TARGET jib::jib)
  find_package(jib 0.1 REQUIRED)
endif()
add_executable(minimal main.c)
target_link_libraries(minimal PRIVATE jib::jib)
