inarow_test(coach SOURCES coach_test.cpp help_test.cpp puzzles_test.cpp survey_test.cpp
  LINK inarow_coach inarow_minimax)
