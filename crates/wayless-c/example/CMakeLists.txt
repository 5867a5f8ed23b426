cmake_minimum_required(VERSION 3.20)
project(WaylessExample C)
set(CMAKE_C_STANDARD 99)

add_subdirectory(.. wayless)

add_executable(example example.c)
target_link_libraries(example PRIVATE Wayless::static)

add_executable(server server.c)
target_link_libraries(server PRIVATE Wayless::static)
