inarow_embed(embedded weights_file ${CMAKE_CURRENT_SOURCE_DIR}/network/gomoku.weights)
inarow_library(gomoku
  SOURCES deepener.cpp engine.cpp evaluation.cpp evaluator.cpp forced.cpp geometry.cpp move_picker.cpp pace.cpp player.cpp
          position.cpp profile.cpp proof_search.cpp root_moves.cpp search.cpp selectivity.cpp settings.cpp
          shape.cpp transposition_table.cpp threats.cpp
          network/network.cpp network/pass.cpp network/weights.cpp ${embedded}
  PUBLIC inarow_player)
target_compile_options(inarow_gomoku PRIVATE $<$<CONFIG:Release>:-O3>)

# Checks on the address of each temporary, or by TSan on each vector, make a pass many times slower.
# ASan still sees all its reads and writes, and it writes only to its own thread's `Impression`.
set(unchecked -O2 -fno-sanitize=thread,null,alignment,pointer-overflow,object-size,vptr)
set_source_files_properties(network/pass.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "$<$<CONFIG:Sanitized>:${unchecked}>")
