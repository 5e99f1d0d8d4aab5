# Builds the browser client in client/web, and sets page_files to what the server is to embed.
# Without Node.js, or the packages, that is one page which says so.
set(page ${PROJECT_SOURCE_DIR}/client/web)
set(page_files ${page}/unbuilt/index.html)
if(NOT INAROW_PAGE)
  return()
endif()

find_program(INAROW_NODE node)
find_program(INAROW_NPM npm)
set(failed TRUE)
set(cause "There is no Node.js with npm.")
if(INAROW_NODE AND INAROW_NPM)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/package-lock.json)
  execute_process(COMMAND sh ${PROJECT_SOURCE_DIR}/scripts/lib/npm-install ${page}
                  RESULT_VARIABLE failed OUTPUT_VARIABLE cause ERROR_VARIABLE cause)
endif()
if(failed AND INAROW_WERROR)
  message(FATAL_ERROR "The web page cannot be built.\n${cause}")
elseif(failed)
  message(WARNING "The web page is left out until cmake is run again. All else works.\n${cause}")
  return()
endif()

file(GLOB catalogues CONFIGURE_DEPENDS ${page}/locales/*.po)
list(TRANSFORM catalogues REPLACE ".*/(.*)\\.po" "\\1.json" OUTPUT_VARIABLE languages)
list(APPEND languages en.json)
list(TRANSFORM languages PREPEND more. OUTPUT_VARIABLE more_words)
set(served main.js more.js main.css icon.svg icon.png maskable.png manifest.json worker.js
           ${languages} ${more_words})
list(TRANSFORM served APPEND .gz OUTPUT_VARIABLE compressed)
set(page_files index.html version ${served} ${compressed})
list(TRANSFORM page_files PREPEND ${PROJECT_BINARY_DIR}/page/)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/* ${PROJECT_SOURCE_DIR}/proto/*.proto)
add_custom_command(
  OUTPUT ${page_files}
  COMMAND ${INAROW_NODE} ${page}/build.js $<TARGET_FILE:protobuf::protoc> ${PROJECT_BINARY_DIR}/page
  DEPENDS ${page_sources} ${catalogues} ${page}/build.js ${page}/messages.js
          ${page}/package-lock.json
  COMMENT "Building the web page")
