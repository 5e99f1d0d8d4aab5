#pragma once

#include "common/io/address/address.hpp"
#include "server/http/http.hpp"
#include "server/store/showcase.hpp"

namespace inarow::server {

/// The routes under /api/v1, for one thread.
class Api {
 public:
  /// `games` is where the server takes clients over TCP.
  Api(Source database, Address games) : source_(std::move(database)), games_(std::move(games)) {}

  HttpResponse answer(const HttpRequest& request);

 private:
  Source source_;
  /// Opened by the first request, and again after its connection has been lost.
  std::optional<Showcase> showcase_;
  Address games_;
};

}  // namespace inarow::server
