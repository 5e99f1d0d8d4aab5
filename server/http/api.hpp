#pragma once

#include "common/io/address/address.hpp"
#include "server/http/http.hpp"
#include "server/store/showcase.hpp"

namespace inarow::server {

/// The routes under /api/v1, for one thread.
class Api {
 public:
  /// `games` is where the server takes clients over TCP.
  Api(const std::filesystem::path& database, Address games)
      : showcase_(database), games_(std::move(games)) {}

  HttpResponse answer(const HttpRequest& request);

 private:
  Showcase showcase_;
  Address games_;
};

}  // namespace inarow::server
