inarow_test(web
  SOURCES api_test.cpp balancer_test.cpp http_client.cpp listener_test.cpp site.cpp
          link_test.cpp websocket_test.cpp
  LINK inarow_http inarow_load inarow_store inarow_programs_rig
  LABEL threads)
target_compile_definitions(web_test PRIVATE INAROW_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(web_test programs)
