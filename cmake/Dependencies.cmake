# Everything comes from installed packages: scripts/lib/packages.sh names Debian's, and
# scripts/lib/environment.yml conda-forge's.
include(${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(tomlplusplus REQUIRED)

# For the sandbox, which only Linux has.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5.1)
endif()

# Without it, `inarow host` prints no QR code. conda-forge does not have it.
pkg_check_modules(qrencode IMPORTED_TARGET libqrencode)

# From version 22 on, only Protobuf's own config file knows what it must be linked with.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()

# These are headers alone, and not every system has a CMake package for them.
function(inarow_headers target header)
  string(TOUPPER ${target}_INCLUDE_DIR folder)
  find_path(${folder} ${header} REQUIRED)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${${folder}})
  target_link_libraries(${target} INTERFACE Threads::Threads)
endfunction()
inarow_headers(asio asio.hpp)
# For its HTTP parser only.
inarow_headers(beast boost/beast/http/parser.hpp)
# For its framing only, which needs no socket, as Beast's does.
inarow_headers(websocketpp websocketpp/frame.hpp)
