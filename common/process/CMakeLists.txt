inarow_library(process
  SOURCES command.cpp family.cpp memory.cpp sandbox.cpp spawn.cpp system_calls.cpp
  PUBLIC inarow_text)
if(seccomp_FOUND)
  target_link_libraries(inarow_process PRIVATE PkgConfig::seccomp)
endif()
