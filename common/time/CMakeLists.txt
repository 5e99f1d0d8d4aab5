inarow_library(time SOURCES timestamp.cpp PUBLIC inarow_text)
