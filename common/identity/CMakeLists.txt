inarow_library(identity
  SOURCES home.cpp name.cpp secret.cpp token_store.cpp
  PUBLIC inarow_text
  PRIVATE OpenSSL::Crypto PkgConfig::utf8proc)
