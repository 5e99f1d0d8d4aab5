inarow_library(lines
  SOURCES deepener.cpp engine.cpp evaluator.cpp forced.cpp geometry.cpp move_picker.cpp player.cpp
          policy.cpp position.cpp profile.cpp proof_search.cpp root_moves.cpp search.cpp shape.cpp
          table.cpp threats.cpp weights.cpp
  PUBLIC inarow_player
  PRIVATE Threads::Threads)
target_compile_options(inarow_lines PRIVATE $<$<CONFIG:Release>:-O3>)
