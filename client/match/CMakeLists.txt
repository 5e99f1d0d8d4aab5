inarow_library(match
  SOURCES arguments.cpp follower.cpp game_log.cpp match_command.cpp match_folder.cpp
          match_runner.cpp match_spec.cpp progress_bar.cpp standings.cpp tournament_command.cpp
  PUBLIC inarow_hosting)
