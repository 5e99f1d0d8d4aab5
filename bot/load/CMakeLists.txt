inarow_library(load
  SOURCES crowd.cpp load.cpp load_command.cpp pair.cpp probe.cpp
  PUBLIC inarow_remote inarow_cli)
