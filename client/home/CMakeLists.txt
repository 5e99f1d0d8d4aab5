inarow_library(home
  SOURCES bookmarks.cpp choices.cpp kept_games.cpp level_record.cpp
  PUBLIC inarow_address inarow_coach
  PRIVATE inarow_identity inarow_session)
