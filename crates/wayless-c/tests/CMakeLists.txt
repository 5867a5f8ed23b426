# The example and the tests, under the address and undefined-behaviour sanitizers.
cmake_minimum_required(VERSION 3.20)
project(WaylessTests C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all CACHE STRING "")
add_compile_options(-g -Wall -Wextra -Wpedantic -Werror ${SANITIZE})
add_link_options(${SANITIZE})

add_subdirectory(../example example)
add_executable(calls calls.cpp)
target_link_libraries(calls PRIVATE Wayless::shared pthread)

enable_testing()
add_test(example example/example)
add_test(server example/server)
add_test(calls calls)
