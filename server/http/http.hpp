#pragma once

#include <tl/expected.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace inarow::server {

/// A GET, a HEAD or a POST without a body, with its escapes decoded.
struct HttpRequest {
  /// Without a slash at its end, but for `/` itself.
  std::string path;
  /// How many folders deep the browser takes the path to be.
  int depth = 0;
  std::map<std::string, std::string> parameters;
  /// By their names in small letters. One that is repeated has its values joined by commas.
  std::map<std::string, std::string> headers;
  bool wants_body = true;
  bool is_post = false;

  /// These two are empty for what was not given.
  std::string parameter(const std::string& name) const;
  std::string header(const std::string& name) const;
  /// Whether that header's list has `token`, in any letter case.
  bool lists(const std::string& name, std::string_view token) const;
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
  /// These are added to the usual ones, or take their place.
  std::map<std::string, std::string> headers;
};

using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

HttpResponse plain_text(int status, std::string_view line);

/// From the request line and the headers, up to the empty line. The error is the answer to give.
tl::expected<HttpRequest, HttpResponse> parse_request(std::string_view head);

/// The bytes of an answer that ends the connection.
std::string http_bytes(const HttpResponse& response, bool with_body = true);

/// The same for `handler`'s answer. If that throws, it is a 500.
std::string http_answer(const HttpRequest& request, const HttpHandler& handler);

}  // namespace inarow::server
