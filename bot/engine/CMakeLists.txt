inarow_library(engine
  SOURCES json_protocol.cpp plain_acts.cpp
  PUBLIC inarow_search Threads::Threads)
if(NOT SKBUILD)
  add_subdirectory(gomocup)
  add_subdirectory(runner)
endif()
