#include "server/http/http.hpp"

#include <httplib.h>

#include "common/text/unicode.hpp"
#include "server/monitoring/journal.hpp"

namespace inarow::server {
namespace {

httplib::Headers headers_of_every_response() {
  return {
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
       "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
       "require-trusted-types-for 'script'"},
      {"X-Content-Type-Options", "nosniff"},
      // The link to a private game is its only key.
      {"Referrer-Policy", "no-referrer"},
      {"Cache-Control", "no-cache"},
  };
}

/// Stands in for a socket, so that httplib never waits for a client.
class Exchange final : public httplib::Stream {
 public:
  explicit Exchange(std::string request) : request_(std::move(request)) {}

  // Which of these are virtual depends on httplib's version, so none is marked.
  // NOLINTBEGIN(modernize-use-override)
  bool is_readable() const { return true; }
  bool is_writable() const { return true; }
  bool wait_readable() const { return true; }
  bool wait_writable() const { return true; }
  time_t duration() const { return 0; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  socket_t socket() const { return INVALID_SOCKET; }

  ssize_t read(char* bytes, std::size_t size) {
    const std::size_t taken = request_.copy(bytes, size, read_);
    read_ += taken;
    return static_cast<ssize_t>(taken);
  }

  ssize_t write(const char* bytes, std::size_t size) {
    response.append(bytes, size);
    return static_cast<ssize_t>(size);
  }
  // NOLINTEND(modernize-use-override)

  std::string response;

 private:
  std::string request_;
  std::size_t read_ = 0;
};

class Responder final : private httplib::Server {
 public:
  explicit Responder(const HttpHandler& handler) {
    set_default_headers(headers_of_every_response());
    set_pre_routing_handler([&handler](const httplib::Request& request, httplib::Response& out) {
      const HttpResponse response = respond(request, handler);
      if (response.status == 405) out.set_header("Allow", "GET, HEAD");
      out.status = response.status;
      out.set_content(response.body, response.content_type);
      return HandlerResponse::Handled;
    });
  }

  /// A template, so that only the call that fits this version of httplib is compiled.
  template <class Stream>
  void serve(Stream& stream) {
    bool closed = false;
    if constexpr (requires { this->process_request(stream, true, closed, nullptr); }) {
      process_request(stream, true, closed, nullptr);
    } else {
      process_request(stream, "", 0, "", 0, true, closed, nullptr);
    }
  }

 private:
  static HttpResponse respond(const httplib::Request& request, const HttpHandler& handler) {
    if (request.method != "GET" && request.method != "HEAD") {
      return plain_text(405, "this server is read-only: use GET");
    }
    try {
      return handler({request.path, {request.params.begin(), request.params.end()}});
    } catch (const std::exception& error) {
      // The path stays out of the log, since it may name a private game.
      journal(LogLevel::error, "cannot answer an HTTP request: " + printable(error.what()));
      return plain_text(500, "the server failed; its log tells why");
    }
  }
};

}  // namespace

std::string HttpRequest::parameter(const std::string& name) const {
  const auto found = parameters.find(name);
  return found == parameters.end() ? "" : found->second;
}

HttpResponse plain_text(int status, std::string_view line) {
  return {status, "text/plain; charset=utf-8", std::string(line) + "\n"};
}

std::string http_answer(std::string_view request_line, const HttpHandler& handler) {
  // No answer depends on a header, and httplib is given none: it would repeat the body for each
  // part of a Range, and compress with Brotli's slowest setting for whoever accepts that.
  Exchange exchange(std::string(request_line) + "\r\n\r\n");
  Responder(handler).serve(exchange);
  return std::move(exchange.response);
}

std::string http_refusal(int status, std::string_view line) {
  return http_answer("GET / HTTP/1.1",
                     [status, line](const HttpRequest&) { return plain_text(status, line); });
}

}  // namespace inarow::server
