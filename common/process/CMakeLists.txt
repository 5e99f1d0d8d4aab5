inarow_library(process SOURCES command.cpp family.cpp sandbox.cpp spawn.cpp PUBLIC inarow_text)
