inarow_library(websocket
  SOURCES json_mapping.cpp websocket.cpp
  PUBLIC inarow_protocol
  PRIVATE websocketpp)
