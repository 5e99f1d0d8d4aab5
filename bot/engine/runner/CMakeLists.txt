# Runs other people's programs as players.
inarow_library(runner
  SOURCES
    child.cpp gomocup_dialect.cpp json_dialect.cpp program.cpp watchdog.cpp
  PUBLIC inarow_io inarow_process inarow_record
  PRIVATE asio)
