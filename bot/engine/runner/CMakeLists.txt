# Runs other people's programs as players.
inarow_library(runner
  SOURCES
    child.cpp gomocup_adapter.cpp json_adapter.cpp program.cpp watchdog.cpp
  PUBLIC inarow_io inarow_process inarow_record
  PRIVATE asio inarow_engine)
