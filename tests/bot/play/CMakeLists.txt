inarow_test(network_bot
  SOURCES entrant_test.cpp forfeit_test.cpp program_thinkers_test.cpp thinking_order_test.cpp
          time_budget_test.cpp
  LINK inarow_network_bot)
target_compile_definitions(network_bot_test PRIVATE INAROW_SOURCE="${PROJECT_SOURCE_DIR}")

# Debian's python3-protobuf belongs to the system's Python, which may not be the first on PATH.
if(NOT INAROW_PYTHON)
  string(REPLACE ":" ";" folders "$ENV{PATH}:/usr/bin")
  foreach(folder IN LISTS folders)
    execute_process(COMMAND ${folder}/python3 -c "import google.protobuf.internal.builder"
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set(INAROW_PYTHON ${folder}/python3 CACHE FILEPATH "A Python with protobuf" FORCE)
      break()
    endif()
  endforeach()
endif()
if(NOT INAROW_PYTHON)
  message(FATAL_ERROR "The tests need a python3 with protobuf: install python3-protobuf")
endif()

inarow_test(bot_play
  SOURCES company_test.cpp engine_test.cpp examples_test.cpp seeking_test.cpp
  LINK inarow_network_bot inarow_programs_rig
  LABEL threads)
add_dependencies(bot_play_test programs)
target_compile_definitions(bot_play_test PRIVATE
  INAROW_SOURCE="${PROJECT_SOURCE_DIR}"
  INAROW_PYTHON="${INAROW_PYTHON}"
  INAROW_PROTOC="$<TARGET_FILE:protobuf::protoc>")
