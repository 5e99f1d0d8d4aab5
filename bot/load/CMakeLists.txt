inarow_library(load
  SOURCES crowd.cpp load.cpp pair.cpp probe.cpp
  PUBLIC inarow_remote inarow_cli
  PRIVATE inarow_engine)
