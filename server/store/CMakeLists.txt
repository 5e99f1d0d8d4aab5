inarow_library(store
  SOURCES archive.cpp columns.cpp community.cpp data_folder.cpp database_file.cpp ladders.cpp
          leaderboard.cpp lease.cpp live_games.cpp parts.cpp recent_moves.cpp recovery.cpp
          schema.cpp scores.cpp shared_database.cpp source.cpp store.cpp tournament_reports.cpp
          tournaments.cpp transfer.cpp upkeep.cpp waits.cpp writer.cpp
  PUBLIC inarow_io inarow_server_model inarow_sql)
