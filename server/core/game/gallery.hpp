#pragma once

#include <map>
#include <optional>
#include <vector>

#include "server/model/connection_table.hpp"

namespace inarow::server {

/// Those who follow all the games of a tournament, and which games each has been shown.
///
/// The games are numbered as they start, and each follower is shown them in that order, as fast as
/// it reads. So a follower is one number, however many games are in play.
class Gallery {
 public:
  struct Follower {
    /// The games before this number have been shown.
    int next = 0;
    /// Bytes that may be sent before waiting for the connection to take them.
    std::int64_t room = 0;
    /// The request that is answered once the games before `answer_at` have been shown.
    std::optional<std::uint32_t> request;
    int answer_at = 0;
    /// By number: the games that it has since asked to hear no more of.
    std::vector<bool> unwatched;

    bool hears(int number) const {
      return number < next && (number >= std::ssize(unwatched) || !unwatched[number]);
    }
  };

  /// Those for whom `test(follower)` holds, added to `ids`.
  template <class Test>
  std::vector<ConnectionId> those(Test test, std::vector<ConnectionId> ids = {}) const {
    for (const auto& [id, follower] : followers) {
      if (test(follower)) ids.push_back(id);
    }
    return ids;
  }

  /// Returns false, and does nothing, unless that connection has been shown that game.
  bool set_watching(ConnectionId id, int number, bool watching) {
    const auto found = followers.find(id);
    if (found == followers.end() || number >= found->second.next) return false;
    found->second.unwatched.resize(found->second.next);
    found->second.unwatched[number] = !watching;
    return true;
  }

  std::map<ConnectionId, Follower> followers;
};

}  // namespace inarow::server
