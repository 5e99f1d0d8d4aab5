#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "server/model/deadlines.hpp"
#include "server/model/rows.hpp"

namespace inarow::server {

/// What has lately been said in each player's games, for one who comes back and as evidence for a
/// report. It is kept for whoever heard it, and their longest conversation gives way first, so that
/// talk elsewhere or under another name cannot push it out. It is never stored.
class RecentChat {
 public:
  explicit RecentChat(Millis life) : life_(life) {}

  void add(const GameId& game, PlayerId to, std::uint64_t id, const ChatLine& line, Instant now) {
    keep(to, {game, line.by, id, line, now + life_});
    keep(line.by, {game, to, id, line, now + life_});
  }

  /// What `player` and `other` have said to each other in that game; or in any, if it is empty.
  std::vector<ChatLine> between(PlayerId player, PlayerId other, const GameId& game) const {
    std::vector<ChatLine> lines;
    if (const auto found = by_player_.find(player); found != by_player_.end()) {
      for (const Entry& each : found->second.entries) {
        if (each.other == other && (game.empty() || each.game == game)) lines.push_back(each.line);
      }
    }
    return lines;
  }

  /// Calls `take(id, line)` for what `player` has said and heard in that game, oldest first.
  template <class Take>
  void for_each_line(PlayerId player, const GameId& game, Take take) const {
    const auto found = by_player_.find(player);
    if (found == by_player_.end()) return;
    for (const Entry& each : found->second.entries) {
      if (each.game == game) take(each.id, each.line);
    }
  }

  void expire(Instant now) {
    while (const auto player = deadlines_.due(now)) {
      Heard& heard = by_player_.at(*player);
      std::erase_if(heard.entries, [now](const Entry& each) { return each.expires <= now; });
      deadlines_.set(*player, heard.deadline,
                     heard.entries.empty() ? never : heard.entries.front().expires);
      if (heard.entries.empty()) by_player_.erase(*player);
    }
  }

  Instant next_deadline() const { return deadlines_.next(); }
  std::size_t transient_entries() const { return by_player_.size() + deadlines_.size(); }

 private:
  static constexpr std::size_t most_bytes = 12 << 10;

  struct Entry {
    GameId game;
    PlayerId other;
    std::uint64_t id;
    ChatLine line;
    Instant expires;

    std::size_t bytes() const { return sizeof(Entry) + line.text.size(); }
  };

  struct Heard {
    /// Oldest first.
    std::vector<Entry> entries;
    Instant deadline = never;
  };

  static PlayerId most_talked_with(const Heard& heard) {
    std::map<PlayerId, std::size_t> bytes;
    for (const Entry& each : heard.entries) bytes[each.other] += each.bytes();
    return std::ranges::max_element(bytes, {}, [](const auto& each) { return each.second; })->first;
  }

  void keep(PlayerId player, Entry entry) {
    Heard& heard = by_player_[player];
    heard.entries.push_back(std::move(entry));
    std::size_t bytes = 0;
    for (const Entry& each : heard.entries) bytes += each.bytes();
    while (bytes > most_bytes) {
      const auto oldest = std::ranges::find(heard.entries, most_talked_with(heard), &Entry::other);
      bytes -= oldest->bytes();
      heard.entries.erase(oldest);
    }
    deadlines_.set(player, heard.deadline, heard.entries.front().expires);
  }

  Millis life_;
  std::map<PlayerId, Heard> by_player_;
  Deadlines<PlayerId> deadlines_;
};

}  // namespace inarow::server
