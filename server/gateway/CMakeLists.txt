inarow_library(gateway
  SOURCES gateway.cpp listener.cpp outbox.cpp sharing.cpp framing.cpp
  PUBLIC inarow_core inarow_io inarow_monitoring inarow_websocket)
