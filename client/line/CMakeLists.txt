inarow_library(line
  SOURCES board_text.cpp commands.cpp line_mode.cpp menu.cpp study.cpp
  PUBLIC inarow_history inarow_hosting inarow_terminal)
