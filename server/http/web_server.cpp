#include "server/http/web_server.hpp"

#include "server/http/api.hpp"
#include "server/http/http_listener.hpp"
#include "server/http/pages.hpp"

namespace inarow::server {
namespace {

HttpResponse health_of(const Parsed<void>& health) {
  return health ? plain_text(200, "ok") : plain_text(503, health.error());
}

HttpHandler only_at(std::string path, std::function<HttpResponse()> answer) {
  return [path = std::move(path), answer = std::move(answer)](const HttpRequest& request) {
    return request.path == path ? answer() : page_at(request);
  };
}

HttpHandler api_on(const std::filesystem::path& database) {
  return [api = std::make_shared<Api>(database)](const HttpRequest& request) {
    return api->answer(request);
  };
}

std::vector<HttpLane> lanes_for(const WebOptions& options) {
  const auto health = [check = options.health] { return health_of(check()); };
  const auto metrics = [collect = options.metrics] {
    return HttpResponse{200, "text/plain; version=0.0.4; charset=utf-8", collect()};
  };
  return {
      {"/healthz", 32, only_at("/healthz", health)},
      {"/metrics", 16, only_at("/metrics", metrics)},
      // A crosstable can have thousands of lines, and must not hold up a board.
      {"/api/v1/tournaments", 128, api_on(options.database), Workers::Priority::low},
      {"/api/", 256, api_on(options.database), Workers::Priority::low},
  };
}

}  // namespace

struct WebServer::Parts {
  explicit Parts(WebOptions given)
      : options(std::move(given)), listener(options.listen, lanes_for(options), page_at) {}

  WebOptions options;
  HttpListener listener;
};

WebServer::WebServer(WebOptions options) : parts_(std::make_unique<Parts>(std::move(options))) {}

WebServer::~WebServer() = default;

const Address& WebServer::address() const { return parts_->listener.address(); }

}  // namespace inarow::server
