add_subdirectory(address)

inarow_library(io
  SOURCES certificate.cpp descriptors.cpp event_loop.cpp socket.cpp tls_socket.cpp tls_trust.cpp
  PUBLIC inarow_address inarow_time
  PRIVATE asio inarow_identity OpenSSL::SSL)
