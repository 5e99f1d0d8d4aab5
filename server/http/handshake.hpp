#pragma once

#include <span>

#include "common/io/address/subnet.hpp"
#include "server/http/http.hpp"

namespace inarow::server {

/// The IP address of whoever made a request that came from `peer`. Only `proxies` are believed when
/// they say that it was somebody else.
std::string client_of(const HttpRequest& request, std::string peer,
                      std::span<const Subnet> proxies);

/// Whether its Origin is the server's own page, which is at the request's host or at `public_url`.
bool is_from_own_page(const HttpRequest& request, std::string_view public_url);

/// Whether it was encrypted when it left `client`, or has stayed on this machine. A client that
/// pretends so harms only itself.
bool is_secure(const HttpRequest& request, const std::string& client);

/// Whether it is from a page that was opened on this machine, under a name that only this machine
/// has for itself, and through no proxy that makes itself known.
bool is_local_browser(const HttpRequest& request, const std::string& client);

/// The bytes that grant a request for a WebSocket. A browser's must come from the server's own
/// page.
tl::expected<std::string, HttpResponse> grant_websocket(const HttpRequest& request,
                                                        std::string_view public_url);

}  // namespace inarow::server
