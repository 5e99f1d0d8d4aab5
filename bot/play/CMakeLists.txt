inarow_library(network_bot
  SOURCES
    entrant.cpp forfeit.cpp level_thinkers.cpp network_bot.cpp program_thinkers.cpp time_budget.cpp
  PUBLIC inarow_search inarow_remote
  PRIVATE inarow_runner)
