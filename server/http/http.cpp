#include "server/http/http.hpp"

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <fmt/format.h>

#include <limits>

#include "common/text/unicode.hpp"
#include "common/text/url.hpp"
#include "server/gateway/http_date.hpp"
#include "server/monitoring/journal.hpp"

namespace inarow::server {
namespace {

namespace http = boost::beast::http;

const std::map<std::string, std::string> usual_headers{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
     "connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'none'; "
     "frame-ancestors 'none'; require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    // The link to a private game is its only key.
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-cache"},
    {"Connection", "close"},
};

/// Beast has a string view of its own in some versions.
template <class View>
std::string_view text_of(View view) {
  return {view.data(), view.size()};
}

/// Removes and returns what stands before the first `separator`, or all of `text`.
std::string_view take_before(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

void read_target(std::string_view target, HttpRequest& request) {
  std::string_view path = take_before(target, '?');
  // As a request to a proxy has it.
  if (const std::size_t scheme_end = path.find("://");
      !path.starts_with('/') && scheme_end != path.npos) {
    path.remove_prefix(std::min(path.size(), path.find('/', scheme_end + 3)));
  }
  request.depth = std::max(0, static_cast<int>(std::ranges::count(path, '/')) - 1);
  if (path.ends_with('/')) path.remove_suffix(1);
  request.path = path.empty() ? "/" : percent_decoded(path);
  while (!target.empty()) {
    std::string_view value = take_before(target, '&');
    const std::string name = percent_decoded(take_before(value, '='), ' ');
    request.parameters.emplace(name, percent_decoded(value, ' '));
  }
}

std::string value_in(const std::map<std::string, std::string>& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

}  // namespace

std::string HttpRequest::parameter(const std::string& name) const {
  return value_in(parameters, name);
}

std::string HttpRequest::header(const std::string& name) const { return value_in(headers, name); }

bool HttpRequest::lists(const std::string& name, std::string_view token) const {
  const std::string list = ascii_lower(header(name));
  for (std::string_view rest = list; !rest.empty();) {
    if (trimmed(take_before(rest, ',')) == token) return true;
  }
  return false;
}

HttpResponse plain_text(int status, std::string_view line) {
  return {status, "text/plain; charset=utf-8", std::string(line) + "\n"};
}

tl::expected<HttpRequest, HttpResponse> parse_request(std::string_view head) {
  // Lines that are typed by hand end without a CR.
  std::string text;
  for (const char c : head) text += c == '\n' && !text.ends_with('\r') ? "\r\n" : std::string{c};
  http::request_parser<http::empty_body> parser;
  parser.header_limit(static_cast<std::uint32_t>(text.size() + 1));
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());
  boost::beast::error_code error;
  parser.put(boost::asio::const_buffer(text.data(), text.size()), error);
  if (error || !parser.is_header_done()) {
    return tl::unexpected(plain_text(400, "that is not an HTTP request: " + error.message()));
  }
  const auto& message = parser.get();
  HttpRequest request{.wants_body = message.method() == http::verb::get};
  read_target(text_of(message.target()), request);
  request.is_post = message.method() == http::verb::post && request.path == "/session";
  if (!request.wants_body && !request.is_post && message.method() != http::verb::head) {
    HttpResponse refusal = plain_text(405, "use GET. Games are played over the WebSocket at /ws");
    refusal.headers["Allow"] = "GET, HEAD";
    return tl::unexpected(refusal);
  }
  for (const auto& field : message) {
    std::string& value = request.headers[ascii_lower(text_of(field.name_string()))];
    value.append(value.empty() ? "" : ",").append(text_of(field.value()));
  }
  return request;
}

std::string http_bytes(const HttpResponse& response, bool with_body) {
  std::map headers = response.headers;
  headers.insert(usual_headers.begin(), usual_headers.end());
  std::string bytes =
      fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n", response.status,
                  text_of(http::obsolete_reason(http::int_to_status(response.status))),
                  response.content_type, response.body.size());
  bytes += http_date_line();
  for (const auto& [name, value] : headers) bytes += fmt::format("{}: {}\r\n", name, value);
  return bytes.append("\r\n").append(with_body ? std::string_view(response.body) : "");
}

std::string http_answer(const HttpRequest& request, const HttpHandler& handler) {
  try {
    return http_bytes(handler(request), request.wants_body);
  } catch (const std::exception& error) {
    // The path stays out of the log, since it may name a private game.
    journal(LogLevel::error, "cannot answer an HTTP request: " + printable(error.what()));
    return http_bytes(plain_text(500, "the server failed; its log tells why"), request.wants_body);
  }
}

}  // namespace inarow::server
