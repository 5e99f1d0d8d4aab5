inarow_library(coach
  SOURCES analyst.cpp coach.cpp course.cpp motive.cpp past_game.cpp review.cpp
  PUBLIC inarow_io inarow_search
  PRIVATE inarow_lines inarow_protocol)
