cmake_minimum_required(VERSION 3.21)
project(inarow VERSION 0.1.0 LANGUAGES C CXX)

option(INAROW_TESTS "Build the tests and benchmarks" OFF)
option(INAROW_PAGE "Build the web page (needs Node.js)" ON)
option(INAROW_WERROR "Treat warnings as errors" OFF)
option(INAROW_FUZZ "Build the libFuzzer targets (needs Clang and INAROW_TESTS)" OFF)
set(INAROW_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(bot)
add_subdirectory(client)
include(cmake/Optimisation.cmake)

include(cmake/Packaging.cmake)

if(INAROW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
