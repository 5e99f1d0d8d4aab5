inarow_library(lines_models SOURCES policy_model.cpp value_model.cpp PUBLIC inarow_lines)
