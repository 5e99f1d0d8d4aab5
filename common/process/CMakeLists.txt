inarow_library(process SOURCES command.cpp spawn.cpp PUBLIC inarow_text)
