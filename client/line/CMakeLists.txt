inarow_library(line
  SOURCES analysis.cpp board_text.cpp commands.cpp line_mode.cpp lobby_commands.cpp menu.cpp
          safety_commands.cpp study.cpp verb.cpp
  PUBLIC inarow_hosting inarow_study inarow_terminal)
