#include "server/core/accounts/passwords.hpp"

#include <sodium.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <array>
#include <optional>
#include <string>

namespace inarow::server {
namespace {

/// A phone and a terminal may spell one accented letter differently.
std::string in_normal_form(const std::string& password) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const form = icu::Normalizer2::getNFKCInstance(status);
  std::string normal;
  return form->normalize(icu::UnicodeString::fromUTF8(password), status).toUTF8String(normal);
}

bool is_password_of(const std::string& hash, const std::string& attempt) {
  const std::string normal = in_normal_form(attempt);
  return crypto_pwhash_str_verify(hash.c_str(), normal.data(), normal.size()) == 0;
}

/// Nothing if there is not enough memory.
std::optional<std::string> hash_of_password(const std::string& password, HashCost cost) {
  const std::string normal = in_normal_form(password);
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), normal.data(), normal.size(), cost.passes, cost.bytes,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    return std::nullopt;
  }
  return hash.data();
}

}  // namespace

Answer check_password(Query query, HashCost cost) {
  Answer answer{std::move(query)};
  const v1::ClientMessage& request = answer.query.request;
  const std::string& kept = answer.query.password.value();
  const std::string& attempt = request.has_sign_in()        ? request.sign_in().password()
                               : request.has_set_password() ? request.set_password().old_password()
                                                            : request.delete_account().password();
  if (sodium_init() >= 0) {
    if (!kept.empty() && !is_password_of(kept, attempt)) return answer;
    answer.password = request.has_set_password()
                          ? hash_of_password(request.set_password().password(), cost)
                          : kept;
  }
  if (!answer.password) {
    *answer.reply.emplace().mutable_error() =
        wire::write(Refusal{v1::ERROR_CODE_SERVER_ERROR, "the server cannot hash a password now"});
  }
  return answer;
}

}  // namespace inarow::server
