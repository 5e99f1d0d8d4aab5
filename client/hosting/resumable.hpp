#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/home/bookmarks.hpp"
#include "client/hosting/venue.hpp"

namespace inarow::client {

/// Something that a menu can offer to take up again, on any server.
struct Resumable {
  struct Start {
    Plan plan;
    /// If the server is the user's own.
    std::unique_ptr<Venue> venue;
  };

  std::string what;
  std::string where;
  std::variant<Bookmark, PlayRequest, HostRequest> way;

  /// Throws if it cannot be had.
  Start start() const;
};

/// Games with people first.
std::vector<Resumable> resumables();
/// Also true for a folder that cannot be read, which is reported if Resume is chosen.
bool may_resume();

}  // namespace inarow::client
