#pragma once

#include "server/http/http.hpp"

/// The cookie in which a browser keeps its name and token. Safari deletes what a script has stored
/// after a week without a visit, but keeps a cookie that the server has set.
///
/// A host's cookies go to all its ports and to all paths below their own. Each page therefore has a
/// cookie of its own, named after the request's Origin and the page's path in the parameter `root`.
/// No page can send another's Origin, so none can sign in with another's cookie.
namespace inarow::server {

/// For `POST /session`. The header `Inarow-Sign-In` has the name, a space and the token, escaped as
/// in a URL; or `renew`, to keep the cookie for longer; or `forget`.
HttpResponse answer_with_cookie(const HttpRequest& request, std::string_view public_url);

/// The name, a space and the token that the page's cookie holds. Empty if there is none.
std::string sign_in_of(const HttpRequest& request);

}  // namespace inarow::server
