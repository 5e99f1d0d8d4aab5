inarow_library(cli SOURCES command_line.cpp qr_code.cpp sign_in_link.cpp
  PUBLIC inarow_text PRIVATE CLI11::CLI11)
target_compile_definitions(inarow_cli PUBLIC INAROW_VERSION="${PROJECT_VERSION}")
if(qrencode_FOUND)
  target_link_libraries(inarow_cli PRIVATE PkgConfig::qrencode)
  target_compile_definitions(inarow_cli PRIVATE INAROW_QRENCODE)
endif()
