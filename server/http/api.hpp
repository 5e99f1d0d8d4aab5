#pragma once

#include "server/http/http.hpp"
#include "server/store/showcase.hpp"

namespace inarow::server {

/// The routes under /api/v1, for one thread.
class Api {
 public:
  explicit Api(const std::filesystem::path& database) : showcase_(database) {}

  HttpResponse answer(const HttpRequest& request);

 private:
  Showcase showcase_;
};

}  // namespace inarow::server
