# The jib program. jib_film is all that `jib run` and the window share.
if(NOT TARGET jib::jib)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
find_library(CSV_LIBRARY csv REQUIRED)

# starter.lua, as the bytes of a C array.
file(READ starter.lua starter HEX)
string(REGEX REPLACE ".." "0x\\0," starter "${starter}")
file(CONFIGURE OUTPUT starter.inc CONTENT "${starter}0\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starter.lua)

add_library(jib_film STATIC
  buffer.c failure.c furnish.c level.c new.c options.c output.c playback.c poses.c report.c stage.c
  survey.c
  take/format.c take/layout.c take/number.c take/parse.c take/resample.c take/sheet.c take/table.c)
target_include_directories(jib_film PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(jib_film PUBLIC jib_scenes PRIVATE PkgConfig::ASSIMP ${CSV_LIBRARY})

add_executable(jib_program check.c flight.c inspect.c main.c run.c verdict.c)
target_link_libraries(jib_program PRIVATE jib_film)
set_target_properties(jib_program PROPERTIES
  OUTPUT_NAME jib RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(scenes)
if(JIB_VIEWER)
  add_subdirectory(window)
  target_link_libraries(jib_program PRIVATE jib_window)
  target_compile_definitions(jib_program PRIVATE JIB_WITH_VIEWER)
endif()
