inarow_library(admin
  SOURCES admin_socket.cpp verbs.cpp
  PUBLIC inarow_io inarow_server_model
  PRIVATE asio)
