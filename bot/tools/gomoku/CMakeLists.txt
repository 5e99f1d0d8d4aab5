add_subdirectory(models)

inarow_tool(tune-gomoku
  SOURCES fit.cpp main.cpp self_play.cpp
  LINK inarow_cli inarow_gomoku_models inarow_search)

# Sums of floats vectorise only if they may be reordered.
foreach(target inarow_gomoku_models tune-gomoku)
  target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O3;-ffast-math>")
endforeach()
