inarow_library(text
  SOURCES csv.cpp decoder.cpp parse.cpp search_key.cpp table.cpp unicode.cpp url.cpp
  PUBLIC tl::expected fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Iconv::Iconv PkgConfig::utf8proc)
