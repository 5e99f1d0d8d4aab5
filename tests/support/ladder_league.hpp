#pragma once

#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "common/protocol/requests.hpp"
#include "server/core/core.hpp"
#include "server/store/archive.hpp"
#include "server/store/store.hpp"

namespace inarow::test {

/// Players of known strength in a ladder, on the real core and store. They are spread evenly over
/// 1000 Elo, and the middle one is the anchor. Each game lasts a random time, and its loser, drawn
/// by the Elo formula, resigns.
class LadderLeague : private server::Environment {
 public:
  struct Verdict {
    double rank_correlation = 0;
    /// The share whose true rating is within the error that is reported.
    double within_error = 0;
    int fewest_opponents = 0;
    /// Between the true ratings of a game's players.
    double mean_gap = 0;
  };

  LadderLeague(std::filesystem::path database, int players, std::uint64_t seed)
      : database_(std::move(database)),
        random_(seed),
        strengths_(players),
        versions_(players),
        met_(players) {
    for (int i = 0; i < players; ++i) strengths_[i] = 1000 + 1000.0 * i / (players - 1);
    const double middle = strengths_[players / 2];
    std::ranges::shuffle(strengths_, random_);
    restart();
    v1::TournamentSettings plan;
    plan.set_format(v1::FORMAT_LADDER);
    *plan.mutable_game() = wire::write(Settings{});
    v1::Anchor& anchor = *plan.add_anchors();
    anchor.set_name(
        name_of(static_cast<int>(std::ranges::find(strengths_, middle) - strengths_.begin())));
    anchor.set_rating(middle);
    send(0, requests::create_tournament(1, plan));
    for (int i = 0; i < players; ++i) get_ready(i);
  }

  const std::string& id() const { return made_.id(); }

  /// As after a kill: all that is not in the database is gone.
  void restart() {
    if (core_) commit();
    core_.reset();
    store_.reset();
    store_.emplace(database_, server::Store::Durability::crash);
    core_.emplace(server::CoreOptions(), static_cast<server::Environment&>(*this),
                  store_->take_recovered(), now_);
    in_play_.clear();
    std::vector<bool> playing(strengths_.size());
    for (int i = 0; i < std::ssize(strengths_); ++i) {
      core_->connect(connection_of(i), {.address = "127.0.0.1", .trusted = true});
      v1::ClientMessage hello;
      hello.mutable_hello()->set_protocol_version(protocol_version);
      hello.mutable_hello()->set_name(name_of(i));
      hello.mutable_hello()->set_token("a token that is long enough");
      send(i, hello);
    }
    for (const auto& [end, game] : in_play_)
      playing[game.players.a] = playing[game.players.b] = true;
    for (int i = 0; i < std::ssize(strengths_); ++i) {
      if (!made_.id().empty() && !playing[i]) get_ready(i);
    }
  }

  /// From its next game on.
  void new_version(int player) { ++versions_[player]; }

  void play(int games) {
    for (int played = 0; played < games;) {
      const Instant next_end = in_play_.empty() ? never : in_play_.begin()->first;
      now_ = std::max(now_, std::min(next_end, core_->next_deadline()));
      if (now_ == never) throw std::runtime_error("the ladder has stalled");
      core_->expire(now_);
      deliver();
      if (now_ < next_end) continue;
      end_game(in_play_.extract(in_play_.begin()).mapped());
      if (++played % 64 == 0) commit();
    }
    commit();
  }

  Verdict verdict() const {
    const v1::Tournament report = server::Archive(database_)
                                      .answer({.request = requests::get_tournament(id())})
                                      ->tournament();
    const auto count = static_cast<double>(strengths_.size());
    Verdict verdict{.rank_correlation = 1, .mean_gap = gaps_ / games_};
    for (int place = 0; place < report.standings_size(); ++place) {
      const auto& line = report.standings(place);
      const double truth = strengths_[number_of(line.player())];
      const auto above =
          std::ranges::count_if(strengths_, [=](double other) { return other > truth; });
      verdict.rank_correlation -= 6 * std::pow(above - place, 2) / (count * (count * count - 1));
      if (std::abs(line.version().rating() - truth) <= line.version().error() + 1e-6)
        verdict.within_error += 1 / count;
    }
    verdict.fewest_opponents =
        static_cast<int>(std::ranges::min(met_, {}, &std::set<int>::size).size());
    return verdict;
  }

 private:
  struct Bout {
    GameId id;
    BySide<int> players;
  };

  static std::string name_of(int player) { return "p" + std::to_string(player); }
  static int number_of(const v1::Player& player) { return std::stoi(player.name().substr(1)); }
  static server::ConnectionId connection_of(int player) {
    return static_cast<server::ConnectionId>(player + 1);
  }

  std::uint64_t random_bits() override { return random_(); }
  std::int64_t unix_ms() override { return 1'800'000'000'000 + between({}, now_).count(); }

  void send(int player, v1::ClientMessage request) {
    request.set_request_id(1);
    core_->handle(connection_of(player), request, now_);
    deliver();
  }

  void get_ready(int player) {
    v1::ClientMessage accept = requests::accept_code(made_.code());
    accept.mutable_accept()->set_seek_id(random_() | 1U);
    accept.mutable_accept()->set_version(std::to_string(versions_[player]));
    send(player, accept);
  }

  void deliver() {
    for (const server::Output& output : std::exchange(core_->effects().outputs, {})) {
      const auto* const sent = std::get_if<server::Send>(&output);
      if (sent == nullptr) continue;
      const v1::ServerMessage& message = sent->message;
      if (message.has_error()) throw std::runtime_error(message.error().reason());
      if (message.has_tournament_created()) made_ = message.tournament_created();
      if (message.game().your_side() != v1::SIDE_A) continue;
      const v1::Game& game = message.game();
      in_play_.emplace(
          now_ + Millis{200 + random_() % 2000},
          Bout{game.id(), {number_of(game.a().player()), number_of(game.b().player())}});
    }
  }

  void end_game(const Bout& game) {
    const auto [a, b] = game.players;
    const double lead = strengths_[a] - strengths_[b];
    const bool a_wins =
        static_cast<double>(random_() % 1'000'000) < 1e6 / (1 + std::pow(10, -lead / 400));
    send(a_wins ? b : a, requests::resign(game.id));
    met_[a].insert(b);
    met_[b].insert(a);
    gaps_ += std::abs(lead);
    ++games_;
    for (const int player : {a, b}) get_ready(player);
  }

  void commit() { store_->commit(std::exchange(core_->effects().writes, {})); }

  std::filesystem::path database_;
  std::mt19937_64 random_;
  std::vector<double> strengths_;
  std::vector<int> versions_;
  std::vector<std::set<int>> met_;
  double gaps_ = 0;
  double games_ = 0;
  Instant now_ = Instant() + std::chrono::hours{1};
  std::optional<server::Store> store_;
  std::optional<server::Core> core_;
  v1::TournamentSummary made_;
  /// By when they end.
  std::multimap<Instant, Bout> in_play_;
};

}  // namespace inarow::test
