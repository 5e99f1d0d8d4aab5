#include "common/remote/find_server.hpp"

#include <fmt/format.h>

#include "common/io/address/page_link.hpp"
#include "common/io/socket.hpp"
#include "common/text/json.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// One GET in HTTP/1.0, whose answer is never in chunks and ends with the connection.
class Fetch final : private Socket::Observer {
 public:
  Parsed<std::string> run(const PageLink& link, std::string_view route) {
    const auto attempt = connect(loop_, link.site, [&](SocketResult socket) {
      if (!socket) return give_up(ascii_lower(socket.error().message()));
      socket_ = std::move(*socket);
      socket_->start(*this);
      socket_->queue(
          fmt::format("GET {}{} HTTP/1.0\r\nHost: {}\r\n\r\n", link.path, route, link.authority()));
      socket_->flush();
    });
    Timer patience(loop_, [this] { give_up("it does not answer"); });
    patience.set(EventLoop::now() + std::chrono::seconds{15});
    loop_.run();
    if (socket_) socket_->abort();
    if (!cause_.empty()) return failure(cause_);
    const std::string_view status = std::string_view(answer_).substr(0, answer_.find('\r'));
    const std::size_t gap = answer_.find("\r\n\r\n");
    if (gap == std::string::npos || status.find(" 200") != 8) {
      return failure("it answers " + in_quotes(status));
    }
    return answer_.substr(gap + 4);
  }

 private:
  void on_bytes(std::string_view bytes) override {
    answer_ += bytes;
    if (answer_.size() > 16384) give_up("its answer is not an inarow server's");
  }
  void on_closed(const std::string& /*cause*/) override { loop_.stop(); }

  void give_up(std::string cause) {
    cause_ = std::move(cause);
    loop_.stop();
  }

  EventLoop loop_;
  std::shared_ptr<Socket> socket_;
  std::string answer_;
  std::string cause_;
};

Parsed<Address> address_in(const std::string& body, const PageLink& link) {
  try {
    const auto json = nlohmann::json::parse(body);
    const auto& fingerprint = json.at("fingerprint");
    const Address address{link.site.host, json.at("port"), link.site.code, json.at("tls"),
                          fingerprint.is_null() ? "" : fingerprint.get<std::string>()};
    // What it says is checked as a typed address is.
    return Address::parse(address.with_code());
  } catch (const nlohmann::json::exception&) {
    return failure("its answer is not an inarow server's");
  }
}

}  // namespace

Parsed<Address> find_server(std::string_view text) {
  if (!PageLink::looks_like_one(text)) return Address::parse_list(text);
  return PageLink::parse(text).map([](PageLink link) {
    const auto address = Fetch().run(link, "api/v1/server").and_then([&](const std::string& body) {
      return address_in(body, link);
    });
    if (address) return *address;
    link.site.code.clear();
    throw std::runtime_error(
        fmt::format("cannot find a server at {}: {}. Check the link, and that its host is running",
                    link.text(), address.error()));
  });
}

}  // namespace inarow
