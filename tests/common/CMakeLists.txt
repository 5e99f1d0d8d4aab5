inarow_test(rules
  SOURCES rules/counts_test.cpp rules/game_test.cpp rules/lines_test.cpp rules/ruleset_test.cpp
  LINK inarow_rules)

add_subdirectory(record)

inarow_test(common
  SOURCES session/link_test.cpp session/session_test.cpp values_test.cpp
  LINK inarow_identity inarow_io inarow_rating inarow_session)
