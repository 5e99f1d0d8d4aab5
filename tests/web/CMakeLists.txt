inarow_test(web
  SOURCES api_test.cpp http_client.cpp listener_test.cpp site.cpp
          link_test.cpp websocket_test.cpp
  LINK inarow_http inarow_load inarow_store inarow_programs_rig
  LABEL threads)
add_dependencies(web_test programs)
