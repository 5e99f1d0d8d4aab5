inarow_test(operator
  SOURCES account_test.cpp admin_test.cpp authority.cpp backup_test.cpp config_test.cpp
          host_test.cpp monitoring_test.cpp
          recovery_test.cpp restart_test.cpp tls_client.cpp tls_test.cpp
  LINK inarow_programs_rig inarow_server OpenSSL::SSL SQLiteCpp
  LABEL threads)
target_compile_definitions(operator_test PRIVATE
  INAROW_EXAMPLE_CONFIG="${PROJECT_SOURCE_DIR}/server/service/inarow.toml")
add_dependencies(operator_test programs)
