# The page's files become string literals, and are read again whenever one of them changes.
set(page ${PROJECT_SOURCE_DIR}/client/web)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*.html ${page}/*.css ${page}/*.js ${page}/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(entries "")
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND entries "      PageFile{\"${name}\", R\"page_file(${text})page_file\"},\n")
endforeach()
configure_file(page_files.cpp.in page_files.cpp @ONLY)
# On its own, so that a change to the page compiles in a moment.
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

inarow_library(http
  SOURCES api.cpp api_json.cpp http.cpp http_listener.cpp pages.cpp web_server.cpp ${embedded}
  PUBLIC inarow_gateway inarow_store
  PRIVATE httplib::httplib)
# Building JSON is slow to optimise, and a request spends its time in SQLite and the kernel.
target_compile_options(inarow_http PRIVATE -O1)
