#include "server/http/cookie.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "common/identity/secret.hpp"
#include "common/text/parse.hpp"
#include "common/text/url.hpp"
#include "server/http/handshake.hpp"

namespace inarow::server {
namespace {

/// Browsers keep none for longer.
constexpr std::chrono::seconds cookie_life = std::chrono::days{400};

std::string cookie_name(const HttpRequest& request) {
  return "inarow-" + digest_of(request.header("origin") + " " + request.parameter("root"));
}

bool fits_a_cookie(std::string_view value) {
  return value.size() <= 2048 && std::ranges::all_of(value, [](char c) {
           return is_letter(c) || is_digit(c) ||
                  std::string_view("%-_.!~*'()").find(c) != std::string_view::npos;
         });
}

std::string cookie_of(const HttpRequest& request) {
  if (!request.headers.contains("origin")) return {};
  const std::string start = cookie_name(request) + "=";
  const std::string all = request.header("cookie");
  for (std::string_view rest = all; !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of(";,"), rest.size());
    const std::string_view pair = trimmed(rest.substr(0, end));
    if (pair.starts_with(start) && fits_a_cookie(pair.substr(start.size())))
      return std::string(pair.substr(start.size()));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return {};
}

}  // namespace

HttpResponse answer_with_cookie(const HttpRequest& request, std::string_view public_url) {
  if (!is_from_own_page(request, public_url))
    return plain_text(403, "only this server's own page may set its cookie");
  std::string value = request.header("inarow-sign-in");
  if (value.empty() || !fits_a_cookie(value))
    return plain_text(400, "Inarow-Sign-In must hold an escaped name and token, renew or forget");
  const bool forgets = value == "forget";
  if (value == "renew") value = cookie_of(request);
  HttpResponse response{.content_type = "text/plain", .headers = {{"Cache-Control", "no-store"}}};
  if (value.empty()) return response;
  // Without a Path it is for the folder of the request, which behind a proxy only the browser
  // knows.
  response.headers["Set-Cookie"] =
      fmt::format("{}={}; Max-Age={}; HttpOnly; SameSite=Strict{}", cookie_name(request),
                  forgets ? "" : value, forgets ? 0 : cookie_life.count(),
                  request.header("origin").starts_with("https:") ? "; Secure" : "");
  return response;
}

std::string sign_in_of(const HttpRequest& request) { return percent_decoded(cookie_of(request)); }

}  // namespace inarow::server
