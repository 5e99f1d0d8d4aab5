inarow_library(study
  SOURCES analysis_board.cpp draft.cpp exercises.cpp study_file.cpp
  PUBLIC inarow_history inarow_record
  PRIVATE inarow_identity)
