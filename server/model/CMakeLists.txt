inarow_library(server_model
  SOURCES snapshot.cpp standing.cpp visibility.cpp tournament/arena_table.cpp
          tournament/bracket.cpp tournament/crosstable.cpp tournament/knockout.cpp
          tournament/ladder_table.cpp tournament/lookahead.cpp tournament/matching.cpp
          tournament/pairing.cpp
          tournament/plan.cpp tournament/report.cpp tournament/rulings.cpp
          tournament/season.cpp
  PUBLIC inarow_address inarow_identity inarow_protocol inarow_time)
