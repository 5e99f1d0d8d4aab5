set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 lengthens the build; the targets that gain from it ask for it.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Most of the compiler's time goes on library headers. With each target as one translation unit they
# are read once for it, so two files of a target must not have file-local names that clash.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target as one translation unit")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# For the sanitizers: assertions on, and line numbers without the rest of the debug information.
# Optimising instrumented code takes longer than running its tests, but for the search.
set(CMAKE_CXX_FLAGS_SANITIZED "-O0 -g1")

find_program(INAROW_CCACHE ccache)
if(INAROW_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${INAROW_CCACHE})
endif()

set(INAROW_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_UNITY_BUILD)
  # There a local name can seem to shadow one that belongs to another file.
  list(REMOVE_ITEM INAROW_WARNINGS -Wshadow)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # It takes every included file for a header.
    list(APPEND INAROW_WARNINGS -Wno-subobject-linkage)
  endif()
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # Clang 19 reports the insides of libstdc++ 12's own stable_sort; g++ checks our uses.
  list(APPEND INAROW_WARNINGS -Wno-deprecated-declarations)
endif()
if(INAROW_WERROR)
  list(APPEND INAROW_WARNINGS -Werror)
endif()

if(INAROW_SANITIZE)
  add_compile_options(-fsanitize=${INAROW_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${INAROW_SANITIZE})
  if(INAROW_SANITIZE MATCHES thread AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Asio uses fences, which g++ warns that TSan cannot follow.
    add_compile_options(-Wno-tsan)
  endif()
endif()
if(INAROW_FUZZ AND INAROW_TESTS)
  include(${CMAKE_CURRENT_LIST_DIR}/Fuzzing.cmake)
endif()
