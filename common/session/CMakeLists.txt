inarow_library(session
  SOURCES game_tracker.cpp link.cpp novelty.cpp to_record.cpp sanitise.cpp session.cpp
  PUBLIC inarow_protocol inarow_record inarow_time)
