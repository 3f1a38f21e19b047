# The jib.host Lua module, built as lua/jib/host.so so that `require` finds it from lua/?.so.
add_library(jib_host MODULE
  collision.c director.c fields.c inspect.c messages.c object.c rig.c runtime.c settings.c
  target.c value.c)
target_link_libraries(jib_host PRIVATE jib::jib)
target_include_directories(jib_host SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
set_target_properties(jib_host PROPERTIES
  PREFIX ""
  OUTPUT_NAME host
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lua/jib)
