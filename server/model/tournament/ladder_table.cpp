#include "server/model/tournament/ladder_table.hpp"

#include <utility>

namespace inarow::server {
namespace {

LadderTable::Pair in_order(int one, int another) { return std::minmax(one, another); }

}  // namespace

LadderTable::LadderTable(const TournamentRow& row, const StoredLadder& stored)
    : id_(row.id),
      plan_(row.plan),
      next_slot_(stored.next_slot),
      games_finished_(stored.games_finished) {
  for (const VersionRow& version : stored.versions) add(version);
  for (const RivalryRow& rivalry : stored.rivalries) {
    rivalries_.emplace_hint(rivalries_.end(), Pair{rivalry.first, rivalry.second}, rivalry);
    count({rivalry.first, rivalry.second}, rivalry.tally);
    versions_[rivalry.first].last_seen = versions_[rivalry.second].last_seen = next_slot_;
  }
  fit_.fit();
}

void LadderTable::add(const VersionRow& row) {
  versions_.push_back({row});
  by_player_[row.player].push_back(row.number);
  fit_.add_player(row.anchor ? std::optional(plan_.anchors(*row.anchor).rating()) : std::nullopt);
}

void LadderTable::count(Pair pair, const Tally& games) {
  versions_[pair.first].tally += games;
  versions_[pair.second].tally += games.reversed();
  fit_.add_games(pair.first, pair.second, games.games(), games.points());
}

std::span<const int> LadderTable::versions_of(PlayerId player) const {
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? std::span<const int>() : found->second;
}

bool LadderTable::has_room_for(PlayerId player, const std::string& name) const {
  const std::span<const int> own = versions_of(player);
  if (own.empty()) return true;
  const Version& latest = versions_[own.back()];
  return latest.row.name == name || latest.is_renamed() ||
         (own.size() < most_versions_each && versions_.size() < most_versions);
}

std::optional<VersionRow> LadderTable::enter(PlayerId player, const Name& called,
                                             const Upload& upload) {
  VersionRow row{id_, static_cast<int>(versions_.size()), player, upload.name, next_slot_};
  row.since_unix_ms = upload.unix_ms;
  if (upload.unable) {
    row.unable_name = upload.name;
    row.unable_unix_ms = upload.unix_ms;
  }
  if (const std::span<const int> own = versions_of(player); !own.empty()) {
    Version& latest = versions_[own.back()];
    const bool was_unable = latest.row.unable_unix_ms != 0;
    if (upload.unable == was_unable &&
        upload.name == (was_unable ? latest.row.unable_name : latest.row.name)) {
      return std::nullopt;
    }
    if (latest.is_renamed() && std::exchange(latest.row.name, upload.name) != upload.name)
      latest.row.since_unix_ms = upload.unix_ms;
    if (upload.unable || latest.row.name == upload.name) {
      latest.row.unable_name = row.unable_name;
      latest.row.unable_unix_ms = row.unable_unix_ms;
      return latest.row;
    }
  } else {
    for (int anchor = 0; anchor < plan_.anchors_size(); ++anchor) {
      // Its first holder may since have taken another name.
      const auto holds_it = [=](const Version& each) { return each.row.anchor == anchor; };
      const auto wanted = Name::parse(plan_.anchors(anchor).name());
      if (wanted && wanted->key == called.key && std::ranges::none_of(versions_, holds_it)) {
        row.anchor = anchor;
      }
    }
  }
  add(row);
  return row;
}

double LadderTable::need(int number) const {
  const int since = versions_[number].last_seen.value_or(versions_[number].row.first_slot);
  return fit_.deviation(number) * (next_slot_ - since + 2);
}

std::optional<LadderTable::Pair> LadderTable::choose(std::span<const int> waiting) const {
  std::vector<int> neediest(waiting.begin(), waiting.end());
  std::ranges::stable_sort(neediest, std::greater(), [this](int number) { return need(number); });
  for (const int one : neediest) {
    std::optional<Pair> chosen;
    double best = -1;
    for (const int another : neediest) {
      const Pair pair = in_order(one, another);
      if (one == another || in_play_.contains(pair)) continue;
      if (owe_a_return(pair)) return pair;
      const auto rivalry = rivalries_.find(pair);
      const int met = rivalry == rivalries_.end() ? 0 : rivalry->second.tally.games();
      // A game tells in proportion to the variance of its result.
      const double p = fit_.expectation(one, another);
      const double worth = p * (1 - p) * need(another) / (met + 2);
      if (worth <= best) continue;
      best = worth;
      chosen = pair;
    }
    if (chosen) return chosen;
  }
  return std::nullopt;
}

bool LadderTable::owe_a_return(Pair pair) const {
  pair = in_order(pair.first, pair.second);
  const auto rivalry = rivalries_.find(pair);
  return rivalry != rivalries_.end() && rivalry->second.return_slot && !in_play_.contains(pair);
}

LadderTable::Fixture LadderTable::next_fixture(Pair pair) const {
  pair = in_order(pair.first, pair.second);
  const int slot = owe_a_return(pair) ? *rivalries_.at(pair).return_slot : next_slot_;
  Fixture fixture{slot, {pair.first, pair.second}};
  // The older of the two opens every second meeting.
  if ((slot / 2 + slot) % 2 == 1) std::swap(fixture.versions.a, fixture.versions.b);
  return fixture;
}

BySide<int> LadderTable::versions_in(int slot, BySide<PlayerId> players) const {
  BySide<int> numbers;
  for (const Side side : both_sides) {
    const std::span<const int> own = versions_of(players[side]);
    numbers[side] = own.front();
    for (const int number : own) {
      if (versions_[number].row.first_slot <= slot) numbers[side] = number;
    }
  }
  return numbers;
}

std::vector<LadderSeat> LadderTable::seats_in(int slot, BySide<PlayerId> players) const {
  const BySide<int> numbers = versions_in(slot, players);
  // Nudges leave the field behind while the games are few, and then a whole fit is cheap.
  constexpr int few_games = 256;
  std::optional<RatingFit> exact;
  if (games_finished_ < few_games) exact.emplace(fit_).fit();
  const RatingFit& fit = exact ? *exact : fit_;
  std::vector<LadderSeat> seats;
  for (const Side side : both_sides) {
    const int number = numbers[side];
    const std::span<const int> own = versions_of(players[side]);
    const auto earlier = static_cast<int>(std::ranges::find(own, number) - own.begin());
    seats.push_back({players[side], earlier + 1});
    const bool is_anchor = version(number).anchor.has_value();
    if (is_anchor || tally(number).games() > 0)
      seats.back().rating = Rating{fit.rating(number), is_anchor ? 0 : fit.deviation(number)};
  }
  return seats;
}

void LadderTable::start(int slot, BySide<PlayerId> players) {
  const BySide<int> numbers = versions_in(slot, players);
  next_slot_ = std::max(next_slot_, slot - slot % 2 + 2);
  versions_[numbers.a].last_seen = versions_[numbers.b].last_seen = next_slot_;
  in_play_.insert(in_order(numbers.a, numbers.b));
}

RivalryRow LadderTable::finish(int slot, BySide<PlayerId> players, Result result) {
  const BySide<int> numbers = versions_in(slot, players);
  const Pair pair = in_order(numbers.a, numbers.b);
  in_play_.erase(pair);
  RivalryRow& row =
      rivalries_.try_emplace(pair, RivalryRow{id_, pair.first, pair.second}).first->second;
  row.return_slot = slot % 2 == 0 ? std::optional(slot + 1) : std::nullopt;
  row.games_finished = ++games_finished_;
  if (result == Result::voided) return row;

  Tally game;
  const Side first = numbers.a == pair.first ? Side::a : Side::b;
  game.add_game(result == Result::draw ? 1 : result == win_for(first) ? 2 : 0);
  row.tally += game;
  count(pair, game);
  fit_.nudge(pair.first);
  fit_.nudge(pair.second);
  return row;
}

}  // namespace inarow::server
