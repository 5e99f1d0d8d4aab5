inarow_library(sql
  SOURCES database_url.cpp postgres.cpp sqlite.cpp
  PUBLIC inarow_text SQLiteCpp
  PRIVATE PkgConfig::libpq)
