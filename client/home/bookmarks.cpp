#include "client/home/bookmarks.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <tuple>

#include "common/identity/home.hpp"
#include "common/identity/name.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

std::filesystem::path bookmark_folder() { return user_folder() / "unfinished"; }

std::filesystem::path bookmark_path(const Bookmark& mark) {
  return bookmark_folder() / file_name_for(fmt::format("{} {} {}", mark.address.endpoint(),
                                                       mark.address.code, mark.name.value_or("")));
}

std::optional<Bookmark> read_bookmark(const std::filesystem::path& path) {
  std::ifstream file(path);
  const auto line = [&file] {
    std::string text;
    std::getline(file, text);
    return printable(trimmed(text));
  };
  const auto address = Address::parse_list(line());
  const std::string name = line();
  if (!address || !(name.empty() || Name::parse(name))) return std::nullopt;
  Bookmark mark{*address, name.empty() ? std::nullopt : std::optional(name), line(),
                line() == "slow"};
  // Anything else is a draft, or could never be erased.
  return bookmark_path(mark) == path ? std::optional(mark) : std::nullopt;
}

}  // namespace

void Bookmark::save() const {
  // Play goes on where nothing can be written.
  std::ignore = publish_file(bookmark_path(*this),
                             fmt::format("{}\n{}\n{}\n{}\n", address.with_code(), name.value_or(""),
                                         what, slow ? "slow" : ""),
                             Existing::replace);
}

void Bookmark::erase() const {
  std::error_code absent;
  std::filesystem::remove(bookmark_path(*this), absent);
}

std::vector<Bookmark> bookmarks() {
  std::multimap<std::filesystem::file_time_type, Bookmark, std::greater<>> by_age;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(bookmark_folder(), absent)) {
    if (const auto mark = read_bookmark(entry.path()))
      by_age.emplace(entry.last_write_time(absent), *mark);
  }
  std::vector<Bookmark> all;
  all.reserve(by_age.size());
  for (const auto& [time, mark] : by_age) all.push_back(mark);
  return all;
}

}  // namespace inarow::client
