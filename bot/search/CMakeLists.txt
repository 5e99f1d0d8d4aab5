add_subdirectory(interface)
add_subdirectory(gomoku)

inarow_embed(embedded book_file ${CMAKE_CURRENT_SOURCE_DIR}/book/connect4.book)
inarow_library(search
  SOURCES
    board/line_board.cpp board/line_map.cpp board/tactics.cpp
    book/book.cpp ${embedded}
    levels/estimating_player.cpp levels/glance.cpp levels/graded_player.cpp levels/scale.cpp
    levels/factory.cpp levels/lookahead.cpp levels/max_player.cpp levels/opening_judge.cpp
    levels/opening_player.cpp levels/simple.cpp levels/traps.cpp
    solver/blockade.cpp solver/budget.cpp
    solver/drop_position.cpp solver/fours.cpp solver/line_position.cpp
    solver/oracle.cpp solver/score.cpp solver/solver.cpp solver/bounds_table.cpp
  PUBLIC inarow_player
  PRIVATE inarow_gomoku)
# Its loop over the columns is written for the vectoriser, which g++ runs in full only at -O3.
set_source_files_properties(solver/drop_position.cpp PROPERTIES COMPILE_OPTIONS -O3)
