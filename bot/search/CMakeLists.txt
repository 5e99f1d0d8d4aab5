add_subdirectory(interface)
add_subdirectory(lines)

inarow_embed(embedded book_file ${CMAKE_CURRENT_SOURCE_DIR}/book/connect4.book)
inarow_library(search
  SOURCES
    budget.cpp line_board.cpp line_map.cpp player.cpp tactics.cpp
    book/book.cpp ${embedded}
    levels/estimating_player.cpp levels/glance.cpp levels/graded_player.cpp levels/ladder.cpp
    levels/lookahead.cpp levels/max_player.cpp levels/opening_player.cpp
    levels/simple.cpp levels/traps.cpp
    solver/blockade.cpp solver/drop_position.cpp solver/fours.cpp solver/line_position.cpp
    solver/oracle.cpp solver/score.cpp solver/solver.cpp solver/table.cpp
  PUBLIC inarow_player
  PRIVATE inarow_lines Threads::Threads)
# Its loop over the columns is written for the vectoriser, which g++ runs in full only at -O3.
set_source_files_properties(solver/drop_position.cpp PROPERTIES COMPILE_OPTIONS -O3)
