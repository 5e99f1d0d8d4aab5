inarow_library(rules
  SOURCES act.cpp board.cpp game.cpp notation.cpp renju.cpp ruleset.cpp time_control.cpp
          openings/opening_log.cpp openings/pie.cpp openings/swap2.cpp
  PUBLIC inarow_text)
