#pragma once

#include <string>
#include <string_view>

#include "common/text/parse.hpp"

namespace inarow::server::sql {

/// Where a PostgreSQL database is, as libpq takes it. It may hold a password, so no message quotes
/// it: they use `name`.
class DatabaseUrl {
 public:
  static bool looks_like_one(std::string_view text);
  static Parsed<DatabaseUrl> parse(std::string_view text);

  /// Such as "the database games on db.example.org:5432".
  const std::string& name() const { return name_; }
  const std::string& secret_text() const { return text_; }

 private:
  DatabaseUrl(std::string text, std::string name)
      : text_(std::move(text)), name_(std::move(name)) {}

  std::string text_;
  std::string name_;
};

}  // namespace inarow::server::sql
