#pragma once

#include "server/http/http.hpp"

namespace inarow::server {

/// A file of client/web. Every page is index.html, whose script draws what the link names.
HttpResponse page_at(const HttpRequest& request);

/// Not if the program was built without Node.js. Every page then says so.
bool has_page();

}  // namespace inarow::server
