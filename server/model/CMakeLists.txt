inarow_library(server_model
  SOURCES snapshot.cpp standing.cpp visibility.cpp tournament/bracket.cpp
          tournament/crosstable.cpp
          tournament/ladder_table.cpp tournament/lookahead.cpp tournament/matching.cpp
          tournament/pairing.cpp
          tournament/plan.cpp tournament/report.cpp
  PUBLIC inarow_address inarow_identity inarow_protocol inarow_time)
