#include "server/core/accounts/lookalikes.hpp"

#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace inarow::server {
namespace {

icu::UnicodeString skeleton_of(const icu::UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  icu::UnicodeString skeleton;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, skeleton, &status);
  if (U_FAILURE(status) != 0) {
    throw std::runtime_error(std::string("ICU cannot compare names: ") + u_errorName(status));
  }
  return skeleton;
}

}  // namespace

std::string look_of(std::string_view name) {
  icu::UnicodeString drawn = skeleton_of(icu::UnicodeString::fromUTF8(name));
  // An I is drawn like a small l, but nobody takes Ian for Lan.
  std::string look = drawn.charAt(0) == u'L' ? "L" : "";
  // Names ignore case, and a small letter may be confusable where its capital is not.
  return skeleton_of(drawn.foldCase()).toUTF8String(look);
}

bool looks_official(std::string_view name) {
  static const std::array official = [] {
    std::array<std::string, 8> words{"admin",  "administrator", "computer", "deleted",
                                     "inarow", "moderator",     "operator", "server"};
    std::ranges::transform(words, words.begin(), look_of);
    return words;
  }();
  // A capital I is drawn as an l, so the two cannot be told apart in `ADMIN` and `admIn`.
  const auto alike = [](char one, char another) {
    return one == another || (one == 'l' && another == 'i');
  };
  // But for admin2, which is what a client tries next for somebody whose login name is admin.
  const std::string_view unnumbered = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const std::string look = look_of(unnumbered == "admin" ? name : unnumbered);
  const std::string_view rest =
      std::string_view(look).substr(std::min(look.find_first_not_of("-_"), look.size()));
  return std::ranges::any_of(official, [&](const std::string& word) {
    return std::ranges::equal(rest.substr(0, rest.find_first_of("-_")), word, alike);
  });
}

}  // namespace inarow::server
