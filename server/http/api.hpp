#pragma once

#include "common/io/address/address.hpp"
#include "server/http/http.hpp"
#include "server/store/archive.hpp"
#include "server/store/reconnecting.hpp"

namespace inarow::server {

/// The routes under /api/v1, for one thread.
class Api {
 public:
  /// `games` is where the server takes clients over TCP, and `page` its public link, if known.
  Api(Source database, Address games, std::string page)
      : archive_(std::move(database)), games_(std::move(games)), page_(std::move(page)) {}

  HttpResponse answer(const HttpRequest& request);

 private:
  Reconnecting<Archive> archive_;
  Address games_;
  std::string page_;
};

}  // namespace inarow::server
