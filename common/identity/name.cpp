#include "common/identity/name.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// Empty if `text` is not UTF-8.
std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &bytes,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return length > 0 ? std::string(reinterpret_cast<const char*>(bytes), length) : std::string();
}

bool allowed(char32_t character, bool first) {
  const utf8proc_property_t* property =
      utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
  // Some letters are invisible, and would let one name pass for another.
  if (property->ignorable != 0) return false;
  switch (property->category) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_ND: return true;
    // Many scripts write vowels as marks on a letter.
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC: return !first;
    default: return character == U'_' || character == U'-';
  }
}

}  // namespace

Parsed<Name> Name::parse(std::string_view text) {
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
  if (!text.empty() && text.size() <= max_characters && std::ranges::all_of(text, is_plain)) {
    return Name{std::string(text), ascii_lower(text)};
  }
  constexpr std::size_t max_bytes = 16 * max_characters;
  Name name{text.empty() || text.size() > max_bytes ? "" : normalised(text, 0), {}};
  bool valid = !name.text.empty() && count_characters(name.text) <= max_characters;
  for (std::string_view rest = name.text; valid && !rest.empty();) {
    const bool first = rest.size() == name.text.size();
    valid = allowed(take_character(rest), first);
  }
  if (!valid) {
    return tl::unexpected(fmt::format("{} is not a name: use 1-{} letters, digits, _ or -",
                                      in_quotes(text), max_characters));
  }
  name.key = folded(name.text);
  return name;
}

std::string folded(std::string_view text) {
  // Twice, because a compatibility form can turn into a capital that still needs folding.
  constexpr int fold = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD;
  return normalised(normalised(text, fold), fold);
}

std::string mended_name(std::string_view text, std::size_t most) {
  const std::string composed = normalised(printable(text), 0);
  std::string name;
  for (std::string_view rest = composed; !rest.empty() && count_characters(name) < most;) {
    const char32_t character = take_character(rest);
    if (character != U'-' && allowed(character, name.empty())) {
      append_character(name, character);
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name;
}

std::string login_name() {
  const char* login = std::getenv("USER");
  if (login == nullptr || *login == '\0') {
    const passwd* entry = getpwuid(geteuid());
    login = entry != nullptr ? entry->pw_name : "";
  }
  std::string name;
  const std::string shortened = printable(login, Name::max_characters - 4);
  for (std::string_view rest = shortened; !rest.empty();) {
    const char32_t character = take_character(rest);
    append_character(name, allowed(character, name.empty()) ? character : U'_');
  }
  return name.empty() ? "player" : name;
}

}  // namespace inarow
