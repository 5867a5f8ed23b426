# Gives the targets Wayless::static and Wayless::shared to a project that adds this folder.
cmake_minimum_required(VERSION 3.20)
project(Wayless C)

set(WAYLESS_LIBRARIES "" CACHE PATH "A folder with libwayless_c built already; if empty, Cargo builds it")
set(WAYLESS_RUST_TARGET "" CACHE STRING "Another platform, such as i686-unknown-linux-gnu")

set(folder "${WAYLESS_LIBRARIES}")
if(NOT folder)
  cmake_path(SET folder NORMALIZE "${CMAKE_CURRENT_BINARY_DIR}/cargo/${WAYLESS_RUST_TARGET}/release")
endif()
set(static "${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}wayless_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}wayless_c${CMAKE_SHARED_LIBRARY_SUFFIX}")

add_library(Wayless::static STATIC IMPORTED GLOBAL)
add_library(Wayless::shared SHARED IMPORTED GLOBAL)
set_target_properties(Wayless::static PROPERTIES IMPORTED_LOCATION "${static}")
set_target_properties(Wayless::shared PROPERTIES
  IMPORTED_LOCATION "${shared}" IMPORTED_IMPLIB "${shared}.lib" IMPORTED_NO_SONAME TRUE)
target_include_directories(Wayless::static INTERFACE include)
target_include_directories(Wayless::shared INTERFACE include)
if(WIN32)
  target_link_libraries(Wayless::static INTERFACE ntdll userenv ws2_32)
else()
  target_link_libraries(Wayless::static INTERFACE m pthread ${CMAKE_DL_LIBS})
endif()

if(NOT WAYLESS_LIBRARIES)
  add_custom_target(wayless_cargo
    COMMAND cargo build --release --package wayless-c --target-dir "${CMAKE_CURRENT_BINARY_DIR}/cargo"
      $<$<BOOL:${WAYLESS_RUST_TARGET}>:--target=${WAYLESS_RUST_TARGET}>
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${static}" "${shared}"
    COMMAND_EXPAND_LISTS USES_TERMINAL)
  add_dependencies(Wayless::static wayless_cargo)
  add_dependencies(Wayless::shared wayless_cargo)
endif()
