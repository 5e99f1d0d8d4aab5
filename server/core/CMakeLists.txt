# One target, so that the compiler sees the whole of a move's path.
inarow_library(core
  SOURCES core.cpp sign_in.cpp table_requests.cpp accounts/lookalikes.cpp accounts/roster.cpp
          admin/administration.cpp
          game/audience.cpp game/endings.cpp game/finished_tables.cpp game/game_clock.cpp
          game/game_session.cpp game/live_positions.cpp game/offers.cpp game/referee.cpp
          game/table.cpp game/tables.cpp
          house/house_link.cpp lobby/admission.cpp lobby/lists.cpp lobby/matchmaker.cpp lobby/lobby_feed.cpp
          lobby/seek_book.cpp quota/game_costs.cpp quota/quotas.cpp
          tournament/broadcast.cpp tournament/director.cpp tournament/ladder.cpp
          tournament/rounds.cpp tournament/tournament.cpp
  PUBLIC inarow_server_model
  PRIVATE PkgConfig::icu)
target_compile_definitions(inarow_core PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
