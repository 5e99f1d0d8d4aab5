# Runs the real programs, for the tests here and in other folders.
inarow_library(programs_rig
  SOURCES process.cpp programs.cpp raw_socket.cpp
  PUBLIC inarow_protocol nlohmann_json::nlohmann_json Threads::Threads GTest::gmock)
target_compile_options(inarow_programs_rig PRIVATE -O0)
target_compile_definitions(inarow_programs_rig PRIVATE INAROW_BIN="${PROJECT_BINARY_DIR}/bin")

inarow_test(e2e
  SOURCES crash_test.cpp hosted_test.cpp load_test.cpp local_test.cpp opening_test.cpp
          sockets_test.cpp study_test.cpp
  LINK inarow_programs_rig
  LABEL threads)
add_dependencies(e2e_test programs)
target_compile_definitions(e2e_test PRIVATE SANITIZERS="${INAROW_SANITIZE}")
