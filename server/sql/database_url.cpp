#include "server/sql/database_url.hpp"

#include <libpq-fe.h>

#include <algorithm>
#include <map>
#include <memory>

#include "common/text/unicode.hpp"

namespace inarow::server::sql {

bool DatabaseUrl::looks_like_one(std::string_view text) {
  return text.find("://") != text.npos || without_secrets(std::string(text)) != text;
}

Parsed<DatabaseUrl> DatabaseUrl::parse(std::string_view text) {
  const auto wrong = [](const std::string& cause) {
    return failure(cause + ". Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE");
  };
  const std::string url(trimmed(text));
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://")) {
    return wrong("that is not the URL of a PostgreSQL database");
  }
  // libpq would take the rest of such a password for the host or the database, and show it.
  const std::string_view rest = std::string_view(url).substr(url.find("://") + 3);
  if (const std::size_t at = rest.rfind('@'); at != rest.npos && rest.find_first_of("@/?") != at) {
    return failure("in a URL's user, password or option, write @ as %40, / as %2F and ? as %3F");
  }
  // What libpq says of a bad URL quotes it.
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options) return wrong("the URL has an unknown option, or a % that should be %25");

  std::map<std::string_view, std::string> given;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) given[option->keyword] = option->val;
  }
  const std::string& port = given["port"];
  if (!std::ranges::all_of(port, [](char c) { return is_digit(c) || c == ','; })) {
    return wrong("the URL's port is not a number");
  }
  if ((given["dbname"] + given["host"]).find('=') != std::string::npos) {
    return failure("a URL's options come after a ?, and have & between them");
  }
  std::string name = "the database";
  if (!given["dbname"].empty()) name += " " + given["dbname"];
  if (!given["host"].empty()) name += " on " + given["host"];
  if (!given["host"].empty() && to_int(port)) name += ":" + port;
  return DatabaseUrl(url, printable(name));
}

}  // namespace inarow::server::sql
