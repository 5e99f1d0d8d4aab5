pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

inarow_test(screen SOURCES canvas_test.cpp opening_test.cpp screen_test.cpp study_test.cpp window.cpp
  LINK inarow_screen LABEL threads)
target_compile_definitions(screen_test PRIVATE SNAPSHOTS="${CMAKE_CURRENT_SOURCE_DIR}/snapshots")

inarow_test(terminal SOURCES actions_test.cpp pseudo_terminal.cpp terminal_test.cpp club_test.cpp
  community_test.cpp
  LINK inarow_programs_rig PkgConfig::vterm)
target_compile_definitions(terminal_test PRIVATE INAROW="$<TARGET_FILE:inarow>"
  SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(terminal_test programs)
