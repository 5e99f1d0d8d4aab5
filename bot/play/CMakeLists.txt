inarow_embed(embedded shim_file ${PROJECT_SOURCE_DIR}/bot/python/inarow/_kaggle.py)
inarow_library(network_bot
  SOURCES
    entrant.cpp entrant_files.cpp entrant_setup.cpp
    forfeit.cpp level_thinkers.cpp network_bot.cpp program_thinkers.cpp
    own_clock.cpp sandbox_options.cpp submissions.cpp thinkers.cpp thinking_order.cpp thinking_pool.cpp
    time_budget.cpp
    download_name.cpp program_search.cpp unpacking.cpp ${embedded}
  PUBLIC inarow_process inarow_record inarow_remote inarow_search
  PRIVATE inarow_runner PkgConfig::libarchive)
