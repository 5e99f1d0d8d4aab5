#include "server/http/web_server.hpp"

#include "common/io/address/page_link.hpp"
#include "server/http/api.hpp"
#include "server/http/pages.hpp"
#include "server/monitoring/metrics.hpp"
#include "server/store/lease.hpp"

namespace inarow::server {
namespace {

HttpResponse nothing_here(const HttpRequest& /*request*/) {
  return plain_text(404, "there is no such page here");
}

HttpLane lane_for(const std::string& path, int most_waiting, std::function<HttpResponse()> answer) {
  return {path, most_waiting, [path, answer = std::move(answer)](const HttpRequest& request) {
            return request.path == path ? answer() : nothing_here(request);
          }};
}

HttpLane health_lane(const WebBackend& backend) {
  return lane_for("/healthz", 32, [check = backend.health] {
    const Parsed<void> health = check();
    return health ? plain_text(200, "ok") : plain_text(503, health.error());
  });
}

HttpLane metrics_lane(const WebBackend& backend) {
  return lane_for("/metrics", 16, [collect = backend.metrics] {
    return HttpResponse{200, "text/plain; version=0.0.4; charset=utf-8", collect()};
  });
}

HttpLane api_lane(const std::string& prefix, int most_waiting, const WebOptions& options,
                  const WebBackend& backend) {
  const auto api = std::make_shared<Api>(*backend.database, backend.games, options.public_url);
  return {prefix, most_waiting, [api](const HttpRequest& request) { return api->answer(request); },
          Workers::Priority::low};
}

HttpSite site_for(const WebOptions& options, const WebBackend& backend) {
  HttpSite site{.options = options,
                .lanes = {health_lane(backend)},
                .otherwise = [](const HttpRequest&) { return plain_text(503, "standing by"); }};
  if (options.has_metrics && !options.metrics_listen) site.lanes.push_back(metrics_lane(backend));
  if (!backend.database) return site;
  // A crosstable can have thousands of lines, and a season many of those. Neither may hold up a
  // board.
  site.lanes.push_back(api_lane("/api/v1/seasons", 32, options, backend));
  site.lanes.push_back(api_lane("/api/v1/tournaments", 128, options, backend));
  site.lanes.push_back(api_lane("/api/", 256, options, backend));
  site.otherwise = page_at;
  site.on_upgrade = backend.adopt;
  return site;
}

}  // namespace

WebBackend WebBackend::of(const Counters& counters) {
  return {.health = [&counters] { return counters.health(EventLoop::now()); },
          .metrics = [&counters] { return prometheus_text(counters, EventLoop::now()); }};
}

WebBackend WebBackend::of(Server& server, const Store& store) {
  WebBackend backend = of(server.counters());
  if (const Lease* const lease = store.lease()) {
    // A game thread that is stuck loses the lease without knowing it.
    backend.health = [lease, health = backend.health] {
      return lease->is_over() ? failure("standing by") : health();
    };
  }
  backend.database = store.source();
  backend.games = server.address();
  backend.adopt = [&server](Upgrade upgrade) { server.adopt(std::move(upgrade)); };
  return backend;
}

WebServer::WebServer(const WebOptions& options, const WebBackend& backend)
    : listener_(site_for(options, backend)) {
  if (options.metrics_listen) {
    metrics_listener_.emplace(
        HttpSite{.options = {.listen = *options.metrics_listen, .flag = "--metrics"},
                 .lanes = {health_lane(backend), metrics_lane(backend)},
                 .otherwise = nothing_here,
                 .limits = {.connections = 64}});
  }
  if (!options.play || !has_page()) return;
  link_ = options.public_url.empty() ? PageLink{address().with_host(options.listen.host)}.text()
                                     : options.public_url;
}

std::optional<Address> WebServer::metrics_address() const {
  return metrics_listener_ ? std::optional(metrics_listener_->address()) : std::nullopt;
}

}  // namespace inarow::server
