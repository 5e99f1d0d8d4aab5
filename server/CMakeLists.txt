add_subdirectory(admin)
add_subdirectory(core)
add_subdirectory(store)
add_subdirectory(web)

# Between the sockets and the core, still without sockets: this is what the simulation drives.
inarow_library(gateway
  SOURCES net/counters.cpp net/gateway.cpp net/journal.cpp net/outbox.cpp net/turns.cpp
  PUBLIC inarow_core
  PRIVATE spdlog::spdlog)

inarow_library(server
  SOURCES net/listener.cpp server.cpp
  PUBLIC inarow_gateway inarow_store inarow_io)

find_package(tomlplusplus REQUIRED)

inarow_program(inarow-server
  SOURCES main.cpp cli/admin_command.cpp cli/arguments.cpp cli/backup_command.cpp cli/certificate_files.cpp cli/config_file.cpp
          cli/configuration.cpp cli/limit_options.cpp cli/serve_command.cpp net/metrics.cpp
  LINK nlohmann_json::nlohmann_json inarow_server inarow_web inarow_admin prometheus-cpp::core SQLiteCpp SQLite::SQLite3
       tomlplusplus::tomlplusplus)
