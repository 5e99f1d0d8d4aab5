# The protocol's framing and types, for both ends.
inarow_library(wire
  SOURCES abilities.cpp frame.cpp requests.cpp wire.cpp
  PUBLIC inarow_proto inarow_rules)

# The client's side of the protocol, with no I/O.
inarow_library(session
  SOURCES game_tracker.cpp link.cpp novelty.cpp sanitise.cpp session.cpp
  PUBLIC inarow_wire)

# The only code that includes Asio, and TLS on top of it.
inarow_library(io
  SOURCES address.cpp certificate.cpp descriptors.cpp event_loop.cpp socket.cpp tls_error.cpp
          tls_socket.cpp tls_trust.cpp
  PUBLIC inarow_text
  PRIVATE asio inarow_identity OpenSSL::SSL)

inarow_library(net_client
  SOURCES client.cpp json_events.cpp options.cpp
  PUBLIC inarow_session inarow_io inarow_identity
  PRIVATE inarow_cli nlohmann_json::nlohmann_json)
