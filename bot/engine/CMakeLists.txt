inarow_library(engine
  SOURCES json_protocol.cpp
  PUBLIC inarow_search Threads::Threads)
add_subdirectory(gomocup)
add_subdirectory(runner)
