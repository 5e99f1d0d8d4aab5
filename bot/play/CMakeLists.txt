inarow_library(network_bot
  SOURCES
    entrant.cpp entrant_files.cpp entrant_setup.cpp
    forfeit.cpp level_thinkers.cpp network_bot.cpp program_thinkers.cpp
    own_clock.cpp sandbox_options.cpp submissions.cpp thinkers.cpp thinking_order.cpp thinking_pool.cpp
    time_budget.cpp
  PUBLIC inarow_process inarow_record inarow_remote inarow_search
  PRIVATE inarow_runner)
