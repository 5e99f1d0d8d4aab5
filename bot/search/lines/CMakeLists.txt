inarow_embed(embedded weights_file ${CMAKE_CURRENT_SOURCE_DIR}/network/lines.weights)
inarow_library(lines
  SOURCES deepener.cpp engine.cpp evaluator.cpp forced.cpp geometry.cpp move_picker.cpp player.cpp
          policy.cpp position.cpp profile.cpp proof_search.cpp root_moves.cpp search.cpp shape.cpp
          table.cpp threats.cpp
          network/network.cpp network/pass.cpp network/weights.cpp ${embedded}
  PUBLIC inarow_player
  PRIVATE Threads::Threads)
target_compile_options(inarow_lines PRIVATE $<$<CONFIG:Release>:-O3>)
