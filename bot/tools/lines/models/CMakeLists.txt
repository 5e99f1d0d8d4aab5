inarow_library(lines_models SOURCES example.cpp model.cpp parameters.cpp PUBLIC inarow_lines)
