inarow_library(cli SOURCES command_line.cpp PUBLIC inarow_text PRIVATE CLI11::CLI11)
target_compile_definitions(inarow_cli PUBLIC INAROW_VERSION="${PROJECT_VERSION}")
