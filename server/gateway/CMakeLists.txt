inarow_library(gateway
  SOURCES framing.cpp gateway.cpp handshakes.cpp listener.cpp outbox.cpp
  PUBLIC inarow_core inarow_io inarow_monitoring inarow_websocket)
