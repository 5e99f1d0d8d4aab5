inarow_library(monitoring
  SOURCES counters.cpp journal.cpp metrics.cpp
  PUBLIC inarow_server_model
  PRIVATE prometheus-cpp::core spdlog::spdlog)
target_compile_definitions(inarow_monitoring PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
# On its own, so that the client, which embeds a server, does not load Prometheus's library.
set_source_files_properties(metrics.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
