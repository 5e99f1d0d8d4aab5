inarow_library(store
  SOURCES archive.cpp columns.cpp data_folder.cpp ladders.cpp recent_moves.cpp recovery.cpp
          schema.cpp scores.cpp showcase.cpp store.cpp tournaments.cpp upkeep.cpp
  PUBLIC inarow_server_model
  PRIVATE SQLiteCpp)
