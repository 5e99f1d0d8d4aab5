#pragma once

#include "server/http/http.hpp"

namespace inarow::server {

/// A file of client/web. Every page is index.html, whose script draws what the link names.
HttpResponse page_at(const HttpRequest& request);

}  // namespace inarow::server
