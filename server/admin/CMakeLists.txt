# The socket in the data folder through which `inarow-server admin` reaches the server.
inarow_library(admin
  SOURCES admin_socket.cpp
  PUBLIC inarow_cli inarow_identity Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json)
