inarow_library(hosting
  SOURCES embedded_server.cpp folders.cpp interfaces.cpp venue.cpp
  PUBLIC inarow_http inarow_model)
