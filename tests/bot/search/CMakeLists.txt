# A library, so that it is optimised, as the tests themselves are not.
inarow_library(minimax SOURCES minimax.cpp PUBLIC inarow_search)

inarow_test(levels SOURCES book_test.cpp scale_test.cpp levels_test.cpp max_test.cpp openings_test.cpp
  LINK inarow_minimax)
inarow_test(solver SOURCES budget_test.cpp solver_test.cpp table_test.cpp LINK inarow_minimax)
inarow_test(restricted SOURCES restricted_test.cpp LINK inarow_gomoku inarow_minimax)
inarow_test(solver_threads SOURCES threads_test.cpp LINK inarow_gomoku inarow_search LABEL threads)

inarow_test(solve_command SOURCES solve_command_test.cpp)
add_dependencies(solve_command_test inarow-bot)
target_compile_definitions(solve_command_test PRIVATE INAROW_BOT_PATH="$<TARGET_FILE:inarow-bot>")
