inarow_library(play_rules SOURCES actions.cpp PUBLIC inarow_rules)
