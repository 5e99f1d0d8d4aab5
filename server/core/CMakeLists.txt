# One target, so that the compiler sees the whole of a move's path.
inarow_library(core
  SOURCES core.cpp sign_in.cpp site.cpp table_requests.cpp
          accounts/account_requests.cpp accounts/contacts.cpp accounts/device_book.cpp
          accounts/lookalikes.cpp accounts/password_guesses.cpp accounts/passwords.cpp
          accounts/roster.cpp admin/administration.cpp admin/listings.cpp admin/player_orders.cpp
          moderation/moderator_requests.cpp moderation/reports.cpp moderation/sanctions.cpp
          game/audience.cpp game/endings.cpp game/finished_tables.cpp game/game_clock.cpp
          game/game_session.cpp game/live_positions.cpp game/offers.cpp game/referee.cpp
          game/play_out.cpp game/table.cpp game/tables.cpp
          house/house_link.cpp house/open_files.cpp
          lobby/admission.cpp lobby/lists.cpp lobby/matchmaker.cpp lobby/lobby_feed.cpp
          lobby/seek_book.cpp quota/game_costs.cpp quota/quotas.cpp
          tournament/arbitration.cpp tournament/arena.cpp tournament/attendees.cpp
          tournament/broadcast.cpp tournament/director.cpp tournament/entrants.cpp
          tournament/ladder.cpp tournament/new_tournament.cpp tournament/rounds.cpp
          tournament/tournament.cpp
  PUBLIC inarow_server_model
  PRIVATE PkgConfig::icu PkgConfig::sodium)
target_compile_definitions(inarow_core PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
