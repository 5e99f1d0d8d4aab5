#include "common/cli/sign_in_link.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "common/cli/command_line.hpp"
#include "common/cli/qr_code.hpp"
#include "common/text/json.hpp"
#include "common/text/url.hpp"

namespace inarow::cli {
namespace {

constexpr std::string_view account_route = "account#";

}  // namespace

std::optional<SignInLink> SignInLink::parse(std::string_view text) {
  text = trimmed(text);
  const std::size_t route = text.find(account_route);
  if (route == std::string_view::npos) return std::nullopt;
  SignInLink link{std::string(text.substr(0, route))};
  for (text.remove_prefix(route + account_route.size()); !text.empty();) {
    const std::string_view field = text.substr(0, text.find('&'));
    if (field.starts_with("name=")) link.name = percent_decoded(field.substr(5));
    if (field.starts_with("code=")) link.code = percent_decoded(field.substr(5));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
  }
  return link;
}

std::string SignInLink::text() const {
  if (page.empty()) return {};
  return fmt::format("{}{}name={}&code={}", page, account_route, percent_encoded(name),
                     percent_encoded(code));
}

std::string SignInLink::command(const std::string& address) const {
  if (address.empty() && !page.empty()) return fmt::format("inarow login '{}'", text());
  return fmt::format("inarow login {} --name {} --code {}", address.empty() ? "ADDRESS" : address,
                     name, code);
}

std::string SignInLink::shortest(const std::string& address) const {
  return page.empty() ? command(address) : text();
}

void SignInLink::print(const std::string& message, bool json, const std::string& address) const {
  if (json) {
    nlohmann::ordered_json object{
        {"message", message}, {"code", code}, {"command", command(address)}};
    if (!page.empty()) object["link"] = text();
    return print_line(json_line(object));
  }
  print_error(message + (page.empty() ? ". On the new device, run:" : ". Open it in a browser:"));
  print_line(shortest(address));
  if (page.empty()) return;
  if (isatty(STDOUT_FILENO) != 0) std::ranges::for_each(qr_code(text()), print_line);
  print_error("Or in a terminal, run: " + command(address));
}

}  // namespace inarow::cli
