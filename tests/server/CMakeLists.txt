inarow_test(server
  SOURCES rig.cpp core/administration_test.cpp core/large_tournament_test.cpp core/limits_test.cpp
          core/fair_games_test.cpp core/versions_test.cpp core/lobby_test.cpp
          core/accounts_test.cpp core/contacts_test.cpp core/moderation_test.cpp
          core/permissions_test.cpp core/connections_test.cpp
          core/house_test.cpp core/ladder_test.cpp core/front_page_test.cpp
          core/actions_test.cpp core/endings_test.cpp core/quota_test.cpp core/refusals_test.cpp core/series_test.cpp core/slow_test.cpp
          core/pairing_test.cpp core/play_out_test.cpp core/play_test.cpp core/time_test.cpp core/tournament_test.cpp
          core/arbiter_test.cpp core/attendance_test.cpp core/formats_test.cpp
          core/absence_test.cpp core/takers_test.cpp core/event_timing_test.cpp
          gateway/gateway_test.cpp store/archive_test.cpp store/recent_moves_test.cpp
          store/postgres_test.cpp store/scores_test.cpp store/lists_test.cpp store/store_test.cpp
          store/power_cut_test.cpp
  LINK inarow_admin inarow_server inarow_session SQLiteCpp)
target_compile_definitions(server_test PRIVATE INAROW_SOURCE="${PROJECT_SOURCE_DIR}"
  INAROW_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/store/fixtures")

# The same tests again, but for those that are about a file or use no store.
gtest_discover_tests(server_test
  TEST_PREFIX Postgres.
  TEST_FILTER -Database.*:Days.*:DatabaseUrls.*:PowerCut.*:Shared.*:Gate.*:Networks.*:Matching.*:RoundRobin.*:Swiss.*
  DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 180 LABELS postgres ENVIRONMENT INAROW_TEST_STORE=postgres)
