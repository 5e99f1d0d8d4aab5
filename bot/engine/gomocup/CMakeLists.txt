inarow_library(gomocup
  SOURCES brain.cpp info.cpp serve.cpp stones.cpp
  PUBLIC inarow_search
  PRIVATE inarow_engine)
target_compile_definitions(inarow_gomocup PRIVATE INAROW_VERSION="${PROJECT_VERSION}")

add_subdirectory(pbrain)
