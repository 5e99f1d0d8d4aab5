inarow_embed(embedded shim_file ${PROJECT_SOURCE_DIR}/bot/python/inarow/_kaggle.py)
inarow_library(network_bot
  SOURCES download_name.cpp entrant.cpp entrant_files.cpp entrant_setup.cpp forfeit.cpp
          ladder_notice.cpp level_thinkers.cpp network_bot.cpp own_clock.cpp program_search.cpp
          program_thinkers.cpp sandbox_options.cpp submissions.cpp thinkers.cpp thinking_order.cpp
          thinking_pool.cpp time_budget.cpp unpacking.cpp ${embedded}
  PUBLIC inarow_process inarow_record inarow_remote inarow_search
  PRIVATE inarow_runner PkgConfig::libarchive)
