#include "tests/sim/disk.hpp"

#include <algorithm>

#include "common/protocol/requests.hpp"
#include "server/core/accounts/passwords.hpp"
#include "server/model/snapshot.hpp"
#include "server/model/standing.hpp"

namespace inarow::sim {
namespace {

using namespace server;

Game checked_replay(const GameRow& row) {
  const auto game = row.replayed();
  require(game.has_value(), "stored moves are legal");
  require(game->opener() == row.header.opener, "the stored colours are those that were chosen");
  return *game;
}

std::vector<Act> acts_of(const Game& game) {
  std::vector<Act> acts;
  for (const Deed& deed : game.history()) acts.push_back(deed.act);
  return acts;
}

/// Only the first offer earns an increment.
bool is_later_offer(const Deed& deed, const Game& game) {
  return deed.step == Step::offer &&
         deed.act != Act(OpeningChoice::offer_of(game.offers().front()));
}

Millis clock_of(const GameRow& row, PlayerId player) {
  return row.clocks[row.header.seats.a.player == player ? Side::a : Side::b];
}

}  // namespace

void Disk::apply(const std::vector<Write>& batch, Millis began, Millis ended) {
  commit_began_ = began;
  commit_ended_ = ended;
  for (const Write& write : batch) std::visit([&](const auto& row) { store(row); }, write);
  check_sums();
  database_.add(batch);
}

void Disk::store(const PlayerRow& row) {
  const auto index = static_cast<std::size_t>(row.id) - 1;
  require(index <= players_.size(), "ids have no gaps");
  require(std::ranges::none_of(players_,
                               [&](const PlayerRow& each) {
                                 return each.name.key == row.name.key && each.id != row.id;
                               }),
          "a name is claimed once");
  players_.resize(std::max(players_.size(), index + 1));
  const PlayerRow before = std::exchange(players_[index], row);
  names_.insert(row.name.text);
  require(row.disqualified >= before.disqualified && row.refunded >= before.refunded,
          "a disqualification is for good");
  if (row.refunded && !before.refunded) {
    for (const Loss& loss : losses_to(row.id)) {
      const auto score = expected_scores_.find({loss.player, loss.rules});
      if (score == expected_scores_.end()) continue;
      score->second.rating.value += loss.points;
      ++refunds_;
    }
  }
  if (!row.has_no_scores()) return;
  for (auto* scores : {&scores_, &expected_scores_}) {
    std::erase_if(*scores, [&row](const auto& score) { return score.first.first == row.id; });
  }
}

std::vector<Loss> Disk::losses_to(PlayerId winner) const {
  std::map<ScoreKey, double> sums;
  for (const FinishedGameRow& row : finished_) {
    const GameHeader& header = row.game.header;
    for (const Side side : both_sides) {
      if (!row.ratings || header.seats[other(side)].player != winner) continue;
      const double lost = (*row.ratings)[side].before - (*row.ratings)[side].after;
      if (lost > 0) sums[{header.seats[side].player, header.settings.rules}] += lost;
    }
  }
  std::vector<Loss> losses;
  losses.reserve(sums.size());
  for (const auto& [key, points] : sums) losses.push_back({key.first, key.second, points});
  return losses;
}

void Disk::store(const DeviceRow& row) {
  require(player(row.player).kind == AccountKind::player, "only a player has a device");
  devices_[{row.player, row.id}] = row;
}

void Disk::store(const DropDevice& drop) {
  require(devices_.erase({drop.player, drop.id}) == 1,
          "a device is signed out once, and a link used once");
}

void Disk::store(const ContactRow& row) {
  contacts_.erase({row.player, row.other});
  if (row.contact != Contact::stranger) contacts_[{row.player, row.other}] = row;
}

void Disk::store(const BanRow& row) {
  bans_.erase(row.network);
  if (row.reason) bans_[row.network] = row;
}

void Disk::store(const SpendingRow& row) {
  const bool was_stored = spending_.erase({row.address, row.kind}) == 1;
  require(was_stored || row.full_unix_ms, "only a quota that was stored is removed");
  if (row.full_unix_ms) spending_[{row.address, row.kind}] = row;
}

void Disk::store(const ScoreRow& row) { scores_[{row.player, row.rules}] = row; }

void Disk::store(const InvitationRow& row) {
  invitations_[row.code] = row;
  codes_.insert(row.code);
}

void Disk::store(const DropInvitation& drop) {
  require(invitations_.erase(drop.code) == 1, "an invitation is used once");
}

void Disk::store(const ChallengeRow& row) {
  require(challenges_.emplace(std::pair(row.owner, row.seek), row).second,
          "a challenge is made once");
}

void Disk::store(const DropChallenge& drop) {
  require(challenges_.erase({drop.owner, drop.seek}) == 1, "a challenge is taken once");
}

void Disk::store(const RematchRow& row) {
  require(!live_.contains(row.game) && rematches_.emplace(row.game, row).second,
          "a finished game has one offer at a time");
}

void Disk::store(const DropRematch& drop) {
  require(rematches_.erase(drop.game) == 1, "a rematch is taken once");
}

void Disk::advance(const GameRow& row) {
  auto& history = acts_by_revision_[row.header.id];
  const bool is_new = history.empty();
  if (is_new) history.resize(row.header.set_plies());
  require(static_cast<std::size_t>(row.revision) == history.size(), "each revision is stored once");
  const TimeControl& clock = row.header.settings.clock;
  const Game game = checked_replay(row);
  const std::vector<Deed> deeds = game.history();
  for (const Side side : both_sides) {
    const auto moves = std::ranges::count_if(
        deeds, [&](const Deed& deed) { return deed.by == side && !is_later_offer(deed, game); });
    require(row.clocks[side] <= clock.initial() + moves * clock.increment,
            "a clock holds no more than the moves on the board have earned");
  }
  if (!is_new && deeds.size() > history.back().size() &&
      std::holds_alternative<Cell>(deeds.back().act)) {
    require(row.moves.back().time <= commit_began_ - turn_began_[row.header.id] + 1ms,
            "no outage and no commit is charged to a player");
  }
  history.push_back(acts_of(game));
  turn_began_[row.header.id] = commit_ended_;
  outages_before_turn_[row.header.id] = outages_;
}

// From the invitation's finished games alone.
void Disk::check_series(const GameHeader& header) const {
  if (header.code.empty()) return;
  require(std::ranges::none_of(
              live_, [&](const auto& game) { return game.second.header.code == header.code; }),
          "a series has one game at a time");
  std::map<PlayerId, int> wins;
  int games = 0;
  for (const FinishedGameRow& row : finished_) {
    if (row.game.header.code != header.code) continue;
    if (row.game.header.settings.best_of != header.settings.best_of) {
      wins.clear();
      games = 0;
      continue;
    }
    if (row.ending.result == Result::voided) continue;
    for (const Side side : both_sides)
      wins[row.game.header.seats[side].player] += row.ending.result == win_for(side) ? 1 : 0;
    const int left = header.settings.best_of - ++games;
    const int lead = std::abs(wins.begin()->second - wins.rbegin()->second);
    if (header.settings.best_of == 0 || (left > 0 && lead <= left)) continue;
    wins.clear();
    games = 0;
  }
  require(header.series.games() == games &&
              header.series.wins ==
                  BySide<int>{wins[header.seats.a.player], wins[header.seats.b.player]},
          "a series' score is the sum of its games");
}

void Disk::check_slow_turns(Millis in_service, Millis slack) const {
  for (const auto& [id, row] : live_) {
    const int outages = outages_ - outages_before_turn_.at(id);
    require(!row.header.settings.clock.slow() ||
                in_service - turn_began_.at(id) <=
                    row.header.settings.clock.per_move + (outages + 1) * slack,
            "a slow turn runs out, however often the server restarts");
  }
}

void Disk::store(const GameRow& row) {
  if (!live_.contains(row.header.id)) check_series(row.header);
  if (!live_.contains(row.header.id) && row.header.tournament) events_.begin(row.header);
  for (const Side side : both_sides) {
    const auto contact =
        contacts_.find({row.header.seats[side].player, row.header.seats[other(side)].player});
    require(live_.contains(row.header.id) || row.header.tournament || contact == contacts_.end() ||
                contact->second.contact != Contact::blocked,
            "only a tournament pairs players across a block");
    const SeekId seek = row.header.seats[side].seek;
    if (live_.contains(row.header.id) || seek == SeekId::none) continue;
    require(used_seeks_.emplace(row.header.seats[side].player, seek).second,
            "a seek starts one game");
  }
  if (const auto before = live_.find(row.header.id); before != live_.end()) {
    const GameRow& old = before->second;
    require(old.header.players_at_start() == row.header.players_at_start(),
            "the opener stays the same player");
    const Game old_game = checked_replay(old);
    const std::vector<Deed> deeds = old_game.history();
    for (auto act = deeds.begin() +
                    std::min<std::ptrdiff_t>(checked_replay(row).acts(), std::ssize(deeds));
         act < deeds.end(); ++act) {
      if (is_later_offer(*act, old_game)) continue;
      // Each player's first move may earn nothing.
      if (std::ranges::count(deeds.begin() + old.header.set_plies(), act, act->by, &Deed::by) == 0)
        continue;
      const PlayerId mover = old.header.seats[act->by].player;
      const Millis without = clock_of(old, mover) - row.header.settings.clock.increment;
      require(clock_of(row, mover) <= std::max<Millis>(without, 1s),
              "a takeback returns the increment");
    }
  }
  advance(live_[row.header.id] = row);
}

void Disk::store(const AddMove& add) {
  require(live_.contains(add.game), "a move is for a live game");
  GameRow& row = live_[add.game];
  row.moves.push_back(add.move);
  row.revision = add.revision;
  row.clocks = add.clocks;
  require(std::min(add.clocks.a, add.clocks.b) >= 0ms, "nobody moves after their time is up");
  require(!checked_replay(row).over(), "a game that is over is not live");
  advance(row);
}

void Disk::store(const FinishedGameRow& row) {
  const GameHeader& header = row.game.header;
  const auto live = live_.extract(header.id);
  require(!live.empty(), "a game ends once");
  if (row.game.revision != live.mapped().revision) advance(row.game);
  const Game game = checked_replay(row.game);
  require(acts_of(game) == acts_by_revision_[header.id].back(), "the record has the moves played");
  require(wire::fits(row.ending, game), "the result matches the engine");
  if (row.ending.reason == Reason::timeout) {
    const Side loser = game.actor();
    require(row.ending.result == win_for(other(loser)) &&
                commit_began_ - turn_began_[header.id] + 1ms >= live.mapped().clocks[loser],
            "a player loses on time only after having had all of it");
  }
  require(
      !header.settings.clock.slow() || header.tournament || row.ending.reason != Reason::abandoned,
      "nobody loses a slow game by being away");
  finished_.push_back(row);
  if (header.tournament) events_.end(row);

  const bool was_played =
      game.has_acted(Side::a, header.set_plies()) && game.has_acted(Side::b, header.set_plies());
  require(
      !row.walkover || (header.tournament && !(was_played && live.mapped().header.settings.rated)),
      "a rated game that is under way is played out");
  require(row.walkover || !header.tournament ||
              (header.seats.a.seek != SeekId::none && header.seats.b.seek != SeekId::none),
          "a no-show counts only in its tournament");
  if (header.is_private || row.ending.result == Result::voided || row.walkover) return;
  const ScoreKey a{header.seats.a.player, header.settings.rules};
  const ScoreKey b{header.seats.b.player, header.settings.rules};
  const auto after = scored({expected_scores_[a], expected_scores_[b]}, row.ending.result,
                            header.settings.rated, row.ended_unix_ms);
  expected_scores_[a] = after.a;
  expected_scores_[b] = after.b;
  for (const ScoreKey& key : {a, b}) {
    require(!row.ratings || !player(key.first).disqualified,
            "a disqualified player changes no rating");
    if (player(key.first).has_no_scores()) expected_scores_.erase(key);
  }
}

void Disk::check_sums() const {
  events_.check_sums();
  const auto same = [](const auto& left, const auto& right) {
    const auto fields = [](const ScoreRow& s) {
      return std::tie(s.wins, s.draws, s.losses, s.rating);
    };
    return left.first == right.first && fields(left.second) == fields(right.second);
  };
  require(std::ranges::equal(scores_, expected_scores_, same),
          "each game is scored and rated exactly once, in the commit that ends it");
}

Recovered Disk::recover() const {
  Recovered recovered{players_};
  for (const auto& [key, row] : scores_) recovered.scores.push_back(row);
  for (const auto& [code, row] : invitations_) recovered.invitations.push_back(row);
  for (const auto& [id, row] : live_) recovered.games.push_back(row);
  recovered.served = served_;
  for (const FinishedGameRow& row : finished_) {
    const std::string& code = row.game.header.code;
    std::erase_if(recovered.between_games,
                  [&](const auto& each) { return each.game.header.code == code; });
    if (!code.empty() && std::ranges::none_of(recovered.games, [&](const auto& each) {
          return each.header.code == code;
        })) {
      recovered.between_games.push_back(row);
    }
  }
  for (const FinishedGameRow& row : finished_) {
    const auto rematch = rematches_.find(row.game.header.id);
    if (rematch == rematches_.end()) continue;
    recovered.rematches.push_back(rematch->second);
    if (row.game.header.code.empty()) recovered.between_games.push_back(row);
  }
  for (const auto& [key, row] : challenges_) recovered.challenges.push_back(row);
  for (const auto& [key, row] : devices_) recovered.devices.push_back(row);
  for (const auto& [key, row] : contacts_) recovered.contacts.push_back(row);
  for (const auto& [number, row] : reports_) recovered.reports.push_back(row);
  for (const auto& [number, row] : actions_) recovered.actions.push_back(row);
  recovered.notice = notice_;
  for (const auto& [network, row] : bans_) recovered.bans.push_back(row);
  for (const auto& [spender, row] : spending_) recovered.spending.push_back(row);
  recovered.tournaments = events_.unfinished();
  return recovered;
}

Recovered Disk::read_back() { return database_.reopen({recover(), finished_, events_}); }

v1::Game Disk::snapshot(const FinishedGameRow& row, std::optional<PlayerId> asker) const {
  BySide<v1::Player> players;
  const BySide<Seat>& seats = row.game.header.seats;
  for (const Side side : both_sides) {
    players[side].set_name(player(seats[side].player).name.text);
  }
  v1::Game game = snapshot_of(row.game, players);
  add_ending(game,
             wire::write(row.ending, checked_replay(row.game), row.ratings, row.ended_unix_ms));
  for (const Side side : both_sides) {
    if (seats[side].player == asker) game.set_your_side(wire::write(side));
  }
  return game;
}

Answer Disk::answer(Query query) const {
  if (query.password) return check_password(std::move(query), {.passes = 1, .bytes = 8192});
  if (query.is_for_losses()) return {.query = query, .losses = losses_to(*query.asker)};
  if (query.is_for_precedents())
    return {.query = query, .precedents = events_.precedents(query.request)};
  const SeekId seek = seek_id_of(query.request);
  const auto found = std::ranges::find_if(finished_, [&](const FinishedGameRow& row) {
    const GameHeader& header = row.game.header;
    if (seek == SeekId::none) return header.id == query.request.watch().game_id();
    return std::ranges::any_of(both_sides, [&](Side side) {
      return header.seats[side].seek == seek && header.seats[side].player == query.asker;
    });
  });
  Answer answer{std::move(query)};
  if (found != finished_.end()) {
    *answer.reply.emplace().mutable_game() = snapshot(*found, answer.query.asker);
  } else if (seek == SeekId::none) {
    answer.reply.emplace().mutable_error()->set_code(v1::ERROR_CODE_GAME_OVER);
  }
  return answer;
}

void Disk::check_seen(const GameView& view) const {
  const auto history = acts_by_revision_.find(view.id);
  const auto revision = static_cast<std::size_t>(view.revision);
  require(history != acts_by_revision_.end() && revision < history->second.size() &&
              history->second[revision] == acts_of(view.game),
          "a position that was seen is on disk");
  require(view.opener == view.game.opener(), "a client follows the colours");
  if (const auto live = live_.find(view.id); live != live_.end()) {
    Series stored = live->second.header.series;
    if (live->second.header.opener != view.opener) stored.wins.exchange();
    require(view.series == stored, "both players see the stored score");
  }
  if (!view.ending) return;
  require(std::ranges::any_of(finished_,
                              [&](const FinishedGameRow& row) {
                                return row.game.header.id == view.id && row.ending == view.ending &&
                                       row.ratings == view.ratings &&
                                       row.game.revision == view.revision;
                              }),
          "a result that was seen is on disk");
}

void Disk::check_name(const std::string& name) const {
  require(name.empty() || names_.contains(name), "a name that was welcomed is on disk");
}

void Disk::check_code(const std::string& code) const {
  require(codes_.contains(code), "an invitation that was seen is on disk");
}

std::vector<Game> Disk::games_in_opening() const {
  std::vector<Game> games;
  for (const auto& [id, row] : live_) {
    if (Game game = checked_replay(row); game.in_opening()) games.push_back(std::move(game));
  }
  return games;
}

std::size_t Disk::reporting_addresses() const {
  std::set<std::string> addresses;
  for (const auto& [number, row] : reports_) {
    if (row.is_open()) addresses.insert(row.address);
  }
  return addresses.size();
}

void Disk::check_at_rest() const {
  require(live_.empty() && invitations_.empty(), "every game and invitation comes to an end");
  require(std::ranges::all_of(
              players_, [](const PlayerRow& row) { return row.refunded == row.disqualified; }),
          "every refund is made");
  require(spending_.empty(), "no address is kept once its quota is full again");
  require(events_.unfinished().empty(), "every tournament comes to an end");
}

}  // namespace inarow::sim
