inarow_library(gomoku_models SOURCES example.cpp trainer.cpp parameters.cpp PUBLIC inarow_gomoku)
target_compile_options(inarow_gomoku_models PUBLIC -fopenmp-simd)
