#include "server/store/source.hpp"

#include "server/store/database_file.hpp"
#include "server/store/shared_database.hpp"

namespace inarow::server {

std::filesystem::path Source::file() const {
  const auto* const path = std::get_if<std::filesystem::path>(&place_);
  return path != nullptr ? *path : std::filesystem::path();
}

std::string Source::name() const {
  const auto* const login = std::get_if<sql::Login>(&place_);
  return login != nullptr ? login->url.name() : file().string();
}

std::unique_ptr<sql::Connection> Source::open_for_reading() const {
  if (const auto* const login = std::get_if<sql::Login>(&place_)) {
    auto database = sql::connect(*login);
    if (shared_version(*database, name()) == 0) {
      throw std::runtime_error(name() + " is empty. Check its URL");
    }
    return database;
  }
  auto database = std::make_unique<sql::Sqlite>(file(), sql::Sqlite::Mode::read);
  check_version(*database);
  return database;
}

}  // namespace inarow::server
