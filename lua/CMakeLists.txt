# The library with scripts: jib::jib (static) and jib::shared.
set(JIB_LUA_TARGET "" CACHE STRING "Your own Lua 5.4 target, to use in place of the system's")
if(NOT JIB_LUA_TARGET)
  find_package(Lua 5.4 EXACT REQUIRED)
  add_library(jib_system_lua INTERFACE IMPORTED GLOBAL)
  target_include_directories(jib_system_lua INTERFACE ${LUA_INCLUDE_DIR})
  target_link_libraries(jib_system_lua INTERFACE ${LUA_LIBRARIES})
  set(JIB_LUA_TARGET jib_system_lua)
endif()

file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/*/*.lua)
add_custom_command(OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=embedded.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake types/jib.lua ${scripts}
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(jib_lua_objects OBJECT ${sources} embedded.c)
target_include_directories(jib_lua_objects PRIVATE include src)
target_compile_definitions(jib_lua_objects PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(jib_lua_objects PRIVATE jib_core_objects ${JIB_LUA_TARGET})

add_library(jib STATIC)
add_library(jib_shared SHARED)
add_library(jib::jib ALIAS jib)
add_library(jib::shared ALIAS jib_shared)
foreach(library jib jib_shared)
  target_sources(${library} PRIVATE
    $<TARGET_OBJECTS:jib_core_objects> $<TARGET_OBJECTS:jib_lua_objects>)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
  target_link_libraries(${library} PRIVATE ${JIB_LUA_TARGET} $<$<BOOL:${UNIX}>:m>)
endforeach()
set_target_properties(jib_shared PROPERTIES
  OUTPUT_NAME jib VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(JIB_HOST_MODULE)
  add_subdirectory(host)
endif()
