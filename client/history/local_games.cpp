#include "client/history/local_games.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "client/home/kept_games.hpp"
#include "client/hosting/folders.hpp"
#include "client/model/words.hpp"
#include "common/text/unicode.hpp"
#include "server/model/standing.hpp"
#include "server/store/archive.hpp"

namespace inarow::client {
namespace {

/// In a list.
constexpr std::size_t most_games = 5000;

/// One database's games, in order.
class Shelf {
 public:
  explicit Shelf(const std::filesystem::path& path) : archive_(path) {}

  bool empty() const { return next_ == games_.size(); }
  const v1::Game& front() const { return games_[next_]; }

  void pop() {
    if (++next_ < games_.size()) return;
    games_ = archive_.games_after(last_read_);
    next_ = 0;
  }

 private:
  server::Archive archive_;
  std::int64_t last_read_ = 0;
  std::vector<v1::Game> games_ = archive_.games_after(last_read_);
  std::size_t next_ = 0;
};

struct PlayerScore {
  v1::Player player;
  server::ScoreRow score;
};

v1::Leaderboard leaderboard_of(const std::map<std::string, PlayerScore>& tallies) {
  std::vector<const PlayerScore*> order;
  order.reserve(tallies.size());
  for (const auto& [key, tally] : tallies) order.push_back(&tally);
  std::ranges::stable_sort(order, std::greater(),
                           [](const PlayerScore* tally) { return tally->score.rating.value; });
  v1::Leaderboard board;
  for (const PlayerScore* tally : order)
    *board.add_entries() = entry_of(tally->player, tally->score, unix_ms_now());
  return board;
}

std::string key_of(const std::string& name) { return Name::parse(name).value().key; }

/// The scores, telling `on_game` what each game did to its players' ratings.
std::map<Ruleset, v1::Leaderboard> add_up(
    const std::function<void(const v1::Game&, const BySide<RatingChange>&)>& on_game) {
  std::map<Ruleset, std::map<std::string, PlayerScore>> tallies;
  for_each_local_game([&](const v1::Game& game) {
    auto& players = tallies[wire::read(game.settings().ruleset()).value()];
    const auto tally_of = [&](const v1::Seat& seat) -> PlayerScore& {
      return players.try_emplace(key_of(seat.player().name()), PlayerScore{seat.player()})
          .first->second;
    };
    PlayerScore& a = tally_of(game.a());
    PlayerScore& b = tally_of(game.b());
    // A game from given moves may have been won before it began.
    const bool rated = game.settings().start().empty();
    const auto after = server::scored({a.score, b.score}, wire::read(game.ending())->result, rated,
                                      game.ending().ended_unix_ms());
    on_game(game, {{a.score.rating.value, after.a.rating.value},
                   {b.score.rating.value, after.b.rating.value}});
    a.score = after.a;
    b.score = after.b;
  });
  std::map<Ruleset, v1::Leaderboard> boards;
  for (const auto& [rules, players] : tallies) boards[rules] = leaderboard_of(players);
  return boards;
}

}  // namespace

void for_each_local_game(const std::function<void(const v1::Game&)>& visit) {
  std::deque<Shelf> shelves;
  for (const auto& path : local_databases()) shelves.emplace_back(path);
  const auto ended = [](const Shelf& shelf) {
    return std::pair(shelf.empty(), shelf.empty() ? 0 : shelf.front().ending().ended_unix_ms());
  };
  while (!shelves.empty()) {
    Shelf& earliest = *std::ranges::min_element(shelves, {}, ended);
    if (earliest.empty()) return;
    if (earliest.front().ending().result() != v1::RESULT_VOID) visit(earliest.front());
    earliest.pop();
  }
}

std::map<Ruleset, v1::Leaderboard> local_scores() {
  return add_up([](const v1::Game&, const BySide<RatingChange>&) {});
}

void for_each_own_game(const std::function<void(const v1::Game&)>& visit) {
  const std::vector<std::filesystem::path> files = kept_game_files();
  auto file = files.begin();
  std::optional<v1::Game> kept;
  const auto read_on = [&] {
    kept = file == files.end() ? std::nullopt : std::optional(read_kept_game(*file++));
  };
  // A host and a guest with one folder both have their game.
  std::set<GameId> seen;
  const auto visit_kept_up_to = [&](std::int64_t unix_ms) {
    for (; kept && kept->ending().ended_unix_ms() <= unix_ms; read_on()) {
      if (seen.insert(kept->id()).second) visit(*kept);
    }
  };
  read_on();
  for_each_local_game([&](const v1::Game& game) {
    visit_kept_up_to(game.ending().ended_unix_ms());
    if (!seen.contains(game.id())) visit(game);
  });
  visit_kept_up_to(std::numeric_limits<std::int64_t>::max());
}

v1::GameList latest_own_games() {
  std::deque<v1::Game> latest;
  for_each_own_game([&latest](const v1::Game& game) {
    if (latest.size() == most_games) latest.pop_back();
    latest.push_front(game);
  });
  v1::GameList list;
  for (v1::Game& game : latest) *list.add_games() = std::move(game);
  return list;
}

PastGame own_game(const GameId& id) {
  std::optional<v1::Game> found;
  for_each_own_game([&](const v1::Game& game) {
    if (id.empty() || game.id() == id) found = game;
  });
  if (found) return past_game(*found).value();
  throw std::runtime_error(id.empty()
                               ? "you have finished no game here yet. Give a FILE"
                               : "you have no game " + in_quotes(id) + ". See inarow history");
}

LocalLists::LocalLists() {
  scores_ = add_up([this](const v1::Game& game, const BySide<RatingChange>& changes) {
    if (games_.size() == most_games) games_.pop_back();
    v1::Ending& ending = *games_.emplace_front(game).mutable_ending();
    for (const Side side : both_sides) {
      auto& rating = *(side == Side::a ? ending.mutable_a_rating() : ending.mutable_b_rating());
      rating.set_before(changes[side].before);
      rating.set_after(changes[side].after);
    }
    const Ruleset rules = wire::read(game.settings().ruleset()).value();
    std::erase(rulesets_, rules);
    rulesets_.insert(rulesets_.begin(), rules);
  });
}

v1::ServerMessage LocalLists::reply(const v1::ClientMessage& request) const {
  v1::ServerMessage reply;
  if (request.has_get_leaderboard()) {
    const auto board = scores_.find(wire::read(request.get_leaderboard().ruleset()).value());
    *reply.mutable_leaderboard() = board == scores_.end() ? v1::Leaderboard() : board->second;
    return reply;
  }
  const std::string key = key_of(request.get_history().name());
  for (const v1::Game& game : games_) {
    if (key_of(game.a().player().name()) == key || key_of(game.b().player().name()) == key) {
      *reply.mutable_game_list()->add_games() = game;
    }
  }
  return reply;
}

}  // namespace inarow::client
