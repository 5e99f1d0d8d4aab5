inarow_library(protocol
  SOURCES abilities.cpp challenge_range.cpp frame.cpp refusal.cpp requests.cpp wire.cpp
  PUBLIC inarow_play_rules inarow_proto inarow_rating inarow_rules)
