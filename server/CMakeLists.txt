foreach(folder admin cli core gateway http model monitoring sql store websocket)
  add_subdirectory(${folder})
endforeach()

inarow_library(server SOURCES server.cpp PUBLIC inarow_gateway inarow_store)
