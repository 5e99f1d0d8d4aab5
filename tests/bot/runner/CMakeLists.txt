inarow_test(runner SOURCES command_test.cpp adapter_test.cpp program_test.cpp
            LINK inarow_engine inarow_runner)
target_compile_definitions(runner_test PRIVATE INAROW_SOURCE="${PROJECT_SOURCE_DIR}")

if(seccomp_FOUND)
  inarow_test(sandbox SOURCES sandbox_test.cpp LINK inarow_runner)
elseif(INAROW_WERROR)
  message(FATAL_ERROR "The sandbox cannot be tested without libseccomp.")
endif()
