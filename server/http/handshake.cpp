#include "server/http/handshake.hpp"

#include <fmt/format.h>

#include "common/io/address/page_link.hpp"
#include "common/text/unicode.hpp"
#include "server/gateway/http_date.hpp"
#include "server/websocket/websocket.hpp"

namespace inarow::server {
namespace {

bool is_own_page(const PageLink& origin, const HttpRequest& request, std::string_view public_url) {
  const auto same = [&origin](const Parsed<PageLink>& own, bool with_port) {
    return own && own->site.host == origin.site.host &&
           (!with_port || own->site.port == origin.site.port);
  };
  // A page cannot set either header. A proxy often leaves the port out.
  for (const char* name : {"host", "x-forwarded-host"}) {
    const std::string value = request.header(name);
    const std::string host = value.substr(0, value.find(','));
    if (same(PageLink::parse("http://" + host), host.find(':', host.rfind(']') + 1) != host.npos)) {
      return true;
    }
  }
  return same(PageLink::parse(public_url), true);
}

/// The IP address in an entry of X-Forwarded-For, which may have quotes, brackets, an interface or
/// a port with it.
std::optional<std::string_view> address_in(std::string_view entry) {
  const auto is_address = [](std::string_view text) {
    return text.find('/') == text.npos && Subnet::parse(text);
  };
  entry.remove_prefix(std::min(entry.find_first_not_of("\"["), entry.size()));
  entry = entry.substr(0, entry.find_first_of("\"]%"));
  if (!is_address(entry)) entry = entry.substr(0, entry.rfind(':'));
  return is_address(entry) ? std::optional(entry) : std::nullopt;
}

bool is_on_this_machine(const Parsed<PageLink>& link) {
  return link && (link->site.host == "localhost" || Subnet::is_loopback(link->site.host));
}

bool has_stayed_here(const HttpRequest& request, const std::string& client) {
  // A proxy on this machine that the server has not been told of looks like a client here.
  if (!Subnet::is_loopback(client) || request.headers.contains("x-forwarded-for")) return false;
  const auto origin = PageLink::parse(request.header("origin"));
  return !origin || is_on_this_machine(origin);
}

}  // namespace

std::string client_of(const HttpRequest& request, std::string peer,
                      std::span<const Subnet> proxies) {
  // Each proxy adds its own peer at the end. What stands before that, the client may have written.
  const std::string forwarded = request.header("x-forwarded-for");
  std::string_view rest = forwarded;
  while (!rest.empty() && Subnet::is_among(peer, proxies)) {
    const std::size_t comma = rest.rfind(',');
    const std::string_view last = trimmed(rest.substr(comma + 1));
    rest = comma == rest.npos ? "" : rest.substr(0, comma);
    if (last.empty()) continue;
    const auto address = address_in(last);
    if (!address) break;
    peer = *address;
  }
  return peer;
}

bool is_from_own_page(const HttpRequest& request, std::string_view public_url) {
  const auto origin = PageLink::parse(request.header("origin"));
  return origin && is_own_page(*origin, request, public_url);
}

bool is_secure(const HttpRequest& request, const std::string& client) {
  const auto origin = PageLink::parse(request.header("origin"));
  if (origin ? origin->site.tls : request.lists("x-forwarded-proto", "https")) return true;
  return has_stayed_here(request, client);
}

bool is_local_browser(const HttpRequest& request, const std::string& client) {
  return has_stayed_here(request, client) && request.headers.contains("origin") &&
         is_on_this_machine(PageLink::parse("http://" + request.header("host")));
}

tl::expected<std::string, HttpResponse> grant_websocket(const HttpRequest& request,
                                                        std::string_view public_url) {
  if (!request.wants_body || !request.lists("upgrade", "websocket") ||
      !request.lists("connection", "upgrade") || request.header("sec-websocket-version") != "13") {
    HttpResponse refusal = plain_text(
        426, "this is a WebSocket, version 13. A proxy must pass on Upgrade and Connection");
    refusal.headers = {{"Upgrade", "websocket"}, {"Sec-WebSocket-Version", "13"}};
    return tl::unexpected(refusal);
  }
  const std::string key = request.header("sec-websocket-key");
  if (key.size() != 24) {
    return tl::unexpected(plain_text(400, "Sec-WebSocket-Key must be 16 bytes in base 64"));
  }
  if (request.headers.contains("origin") && !is_from_own_page(request, public_url)) {
    return tl::unexpected(plain_text(
        403, fmt::format("a page from {} may not connect. If that is this server's own, have the "
                         "proxy pass on Host, or give the server --public-url",
                         in_quotes(request.header("origin")))));
  }
  return fmt::format(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Accept: {}\r\n{}\r\n",
      WebSocket::accept_for(key), http_date_line());
}

}  // namespace inarow::server
