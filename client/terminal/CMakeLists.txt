inarow_library(terminal SOURCES input.cpp secret_input.cpp PUBLIC inarow_io)
