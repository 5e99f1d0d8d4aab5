inarow_library(study
  SOURCES analysis_board.cpp exercises.cpp
  PUBLIC inarow_history inarow_record
  PRIVATE inarow_identity)
