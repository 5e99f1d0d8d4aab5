include(${PROJECT_SOURCE_DIR}/cmake/Page.cmake)
inarow_embed(embedded page_files ${page_files})

inarow_library(http
  SOURCES api.cpp api_json.cpp cookie.cpp handshake.cpp http.cpp http_listener.cpp pages.cpp web_server.cpp
          ${embedded}
  PUBLIC inarow_server
  PRIVATE beast inarow_report inarow_session)
# Building JSON is slow to optimise, and a request spends its time in SQLite and the kernel.
target_compile_options(inarow_http PRIVATE -O1)
