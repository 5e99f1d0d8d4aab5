inarow_library(terminal SOURCES input.cpp PUBLIC inarow_io)
