inarow_library(lines_models SOURCES example.cpp model.cpp parameters.cpp PUBLIC inarow_lines)
target_compile_options(inarow_lines_models PUBLIC -fopenmp-simd)
