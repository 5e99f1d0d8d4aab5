inarow_library(history SOURCES local_games.cpp PUBLIC inarow_model PRIVATE inarow_hosting)
