inarow_library(gateway
  SOURCES gateway.cpp listener.cpp outbox.cpp sharing.cpp
  PUBLIC inarow_core inarow_io inarow_monitoring)
