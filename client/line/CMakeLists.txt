inarow_library(line
  SOURCES analysis.cpp board_text.cpp commands.cpp line_mode.cpp menu.cpp study.cpp
  PUBLIC inarow_hosting inarow_study inarow_terminal)
