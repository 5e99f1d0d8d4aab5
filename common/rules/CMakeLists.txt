inarow_library(rules
  SOURCES board.cpp game.cpp notation.cpp opening.cpp renju.cpp ruleset.cpp time_control.cpp
  PUBLIC inarow_text)
