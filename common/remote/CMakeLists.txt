inarow_library(remote
  SOURCES client.cpp find_server.cpp json_events.cpp options.cpp
  PUBLIC inarow_cli inarow_identity inarow_io inarow_session)
