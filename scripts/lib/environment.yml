# What the programs need, from conda-forge, for a machine without apt:
#   micromamba create -y -n inarow -f scripts/lib/environment.yml
#   micromamba run -n inarow scripts/play
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - asio
  - cli11
  - cpp-expected
  - fmt
  - icu
  - libarchive
  - libboost-headers
  - libiconv
  - libpq
  - libprotobuf
  - sel(linux): libseccomp
  - libsodium
  - libsqlite
  - libutf8proc
  - ncurses
  - nlohmann_json
  - nodejs
  - openssl
  - prometheus-cpp
  - pugixml
  - spdlog>=1.13
  - sqlitecpp
  - tomlplusplus
  - websocketpp
