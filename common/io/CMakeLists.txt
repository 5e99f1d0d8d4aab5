add_subdirectory(address)

inarow_library(io
  SOURCES acceptor.cpp certificate.cpp connect.cpp descriptors.cpp event_loop.cpp proxy_header.cpp
          tls_engine.cpp tls_socket.cpp tls_trust.cpp
  PUBLIC inarow_address inarow_time
  PRIVATE asio inarow_identity OpenSSL::SSL)
