inarow_test(server
  SOURCES rig.cpp core/administration_test.cpp core/large_tournament_test.cpp core/limits_test.cpp
          core/fair_games_test.cpp core/versions_test.cpp core/lobby_test.cpp
          core/devices_test.cpp core/house_test.cpp core/ladder_test.cpp core/front_page_test.cpp
          core/series_test.cpp core/slow_test.cpp
          core/pairing_test.cpp core/play_test.cpp core/time_test.cpp core/tournament_test.cpp
          gateway/gateway_test.cpp store/archive_test.cpp store/recent_moves_test.cpp
          store/scores_test.cpp store/store_test.cpp
  LINK inarow_admin inarow_server inarow_session SQLiteCpp)
target_compile_definitions(server_test PRIVATE
  INAROW_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/store/fixtures")
