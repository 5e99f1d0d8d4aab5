inarow_test(standby
  SOURCES cluster.cpp copy_test.cpp takeover_test.cpp
  LINK inarow_programs_rig inarow_load inarow_sql
  LABEL threads)
target_compile_definitions(standby_test PRIVATE INAROW_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(standby_test programs)
