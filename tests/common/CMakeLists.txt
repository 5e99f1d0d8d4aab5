inarow_test(rules
  SOURCES rules/counts_test.cpp rules/game_test.cpp rules/lines_test.cpp rules/caro_test.cpp
          rules/opening_test.cpp rules/renju_test.cpp rules/ruleset_test.cpp rules/symmetry_test.cpp
  LINK inarow_rules)
# Its plain checker looks at five million cells.
set_source_files_properties(rules/renju_test.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

add_subdirectory(record)

inarow_test(common
  SOURCES session/link_test.cpp session/session_test.cpp proxy_header_test.cpp tls_test.cpp
          values_test.cpp
  LINK inarow_identity inarow_io inarow_rating inarow_session OpenSSL::SSL)
