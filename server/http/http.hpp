#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace inarow::server {

/// A GET or a HEAD, with its escapes decoded.
struct HttpRequest {
  std::string path;
  std::map<std::string, std::string> parameters;

  /// Empty if it was not given.
  std::string parameter(const std::string& name) const;
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
};

using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

HttpResponse plain_text(int status, std::string_view line);

/// The bytes that answer `request_line`, such as `GET / HTTP/1.1`, and end the connection. A line
/// that is malformed or has another method never reaches `handler`. If that throws, it is a 500.
std::string http_answer(std::string_view request_line, const HttpHandler& handler);

/// The same for a request that is turned away unread.
std::string http_refusal(int status, std::string_view line);

}  // namespace inarow::server
