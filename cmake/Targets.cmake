# A folder with a CMakeLists.txt is one target, which owns the files below it. Headers are included
# by their path from the top, so the compiler cannot tell an include that has no link behind it.
# scripts/lib/layers.py can, from the list that is written here.
set(INAROW_LAYERS ${PROJECT_BINARY_DIR}/layers.txt)
file(WRITE ${INAROW_LAYERS} "")

function(inarow_note_layer target public private)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  file(APPEND ${INAROW_LAYERS} "${target}|${folder}|${public}|${private}\n")
endfunction()

function(inarow_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${INAROW_WARNINGS})
endfunction()

# inarow_library(NAME [SOURCES ...] [PUBLIC ...] [PRIVATE ...]): inarow_NAME. PUBLIC is what its
# headers include, and PRIVATE what only its sources do.
function(inarow_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  if(ARG_SOURCES)
    add_library(inarow_${name} STATIC ${ARG_SOURCES})
    inarow_configure(inarow_${name})
    target_link_libraries(inarow_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  else()
    add_library(inarow_${name} INTERFACE)
    target_link_libraries(inarow_${name} INTERFACE ${ARG_PUBLIC})
  endif()
  inarow_note_layer(inarow_${name} "${ARG_PUBLIC}" "${ARG_PRIVATE}")
endfunction()

# inarow_embed(VARIABLE NAME FILE...): sets VARIABLE to a source, which defines
# `std::string_view inarow::embedded::NAME(std::string_view)`: the bytes of the file of that name.
function(inarow_embed variable name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${ARGN}" -DOUTPUT=${source} -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  # On its own, so that a change to a file compiles in a moment.
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                   COMPILE_OPTIONS -Wno-overlength-strings)
  set(${variable} ${source} PARENT_SCOPE)
endfunction()

function(inarow_executable name group folder)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  inarow_configure(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_dependencies(${group} ${name})
  inarow_note_layer(${name} "" "${ARG_LINK}")
endfunction()

# inarow_program(NAME SOURCES ... LINK ...): a program for users, in bin/ and part of `programs`.
add_custom_target(programs)
function(inarow_program name)
  inarow_executable(${name} programs bin ${ARGN})
endfunction()

# inarow_tool(NAME SOURCES ... LINK ...): a benchmark or generator, in tools/ and part of `tools`.
add_custom_target(tools)
function(inarow_tool name)
  inarow_executable(${name} tools tools ${ARGN})
endfunction()
