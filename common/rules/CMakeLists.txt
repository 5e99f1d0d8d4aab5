inarow_library(rules
  SOURCES board.cpp game.cpp named_opening.cpp notation.cpp opening_text.cpp renju.cpp ruleset.cpp
          symmetry.cpp time_control.cpp openings/catalogue.cpp openings/opening_log.cpp
  PUBLIC inarow_text)
