#include "bot/search/gomoku/player.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "bot/search/gomoku/engine.hpp"
#include "bot/search/gomoku/proof_search.hpp"

namespace inarow::search::gomoku {
namespace {

SearchSettings settings_for(const PlayerOptions& options) {
  if (options.level == Level::max) return SearchSettings::with(options.options);
  return {.max_depth = 3 * one_ply, .variety = 40, .root_threat_nodes = 0};
}

/// The search does not see the draw in which X has no legal cell left, which takes a crowded board.
bool may_run_dry(const Game& game, int plies) {
  return game.rules().renju() && game.rules().cells() - game.plies() - plies < 36;
}

class GomokuPlayer final : public Player {
 public:
  explicit GomokuPlayer(PlayerOptions options)
      : options_(std::move(options)), random_(options_.seed) {}

  Cell choose(const Game& game, const Limits& limits) override {
    Meter meter(limits);
    if (!engine_ || engine_->rules() != game.rules()) {
      const int threads = options_.level == Level::max ? options_.threads : 1;
      engine_ = std::make_unique<Engine>(game.rules(), settings_for(options_),
                                         options_.memory_bytes, threads);
    }
    return engine_->think(game, meter, random_).move;
  }

 private:
  PlayerOptions options_;
  std::mt19937_64 random_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

std::unique_ptr<Player> make_player(const PlayerOptions& options) {
  return std::make_unique<GomokuPlayer>(options);
}

Attacker::Attacker(const Game& game, std::size_t memory_bytes)
    : game_(game), search_(std::make_unique<ProofSearch>(game, memory_bytes)) {}

Attacker::~Attacker() = default;

Attack Attacker::search(const Limits& limits) {
  Meter meter(limits);
  const auto win = search_->find(meter);
  if (!win || may_run_dry(game_, win->plies)) return {std::nullopt, meter.nodes()};
  return {ForcedWin{search_->geometry().cell(win->move), win->plies}, meter.nodes()};
}

Assessor::Assessor(const Ruleset& rules, std::size_t memory_bytes, int threads)
    : engine_(std::make_unique<Engine>(
          rules, SearchSettings{.rigorous = true, .variety = 0, .opening_variety = 0}, memory_bytes,
          threads)) {
  engine_->fill_memory();
}

Assessor::~Assessor() = default;

const Ruleset& Assessor::rules() const { return engine_->rules(); }

Assessment Assessor::assess(const Game& game, const Limits& limits,
                            std::span<const Cell> left_out) {
  Meter meter(limits);
  std::mt19937_64 random;
  const auto [move, score] = engine_->think(game, meter, random, left_out);
  if (is_decided(score) && !may_run_dry(game, plies_to_end(score))) {
    return {move, Assessment::Proof{is_win(score), plies_to_end(score)}, is_win(score) ? 1.0 : 0.0,
            meter.nodes()};
  }
  return {move, std::nullopt, 1 / (1 + std::exp(-static_cast<double>(score) / score_per_logit)),
          meter.nodes()};
}

std::optional<Cell> Assessor::remembered_move(const Game& game) {
  const auto move = engine_->remembered_move(game);
  return move && !game.check(*move) ? move : std::nullopt;
}

Appraiser::Appraiser(const Ruleset& rules, std::size_t memory_bytes)
    : engine_(std::make_unique<Engine>(
          rules, SearchSettings{.polish = false, .variety = 0, .opening_variety = 0},
          memory_bytes)) {}

Appraiser::~Appraiser() = default;

const Ruleset& Appraiser::rules() const { return engine_->rules(); }

double Appraiser::log_odds(const Game& game, const Limits& limits) {
  Meter meter(limits);
  std::mt19937_64 random;
  const Score score =
      std::clamp(engine_->think(game, meter, random).score, -max_estimate, max_estimate);
  return static_cast<double>(score) / score_per_logit;
}

std::vector<Cell> Appraiser::by_appeal(const Game& game) { return engine_->by_appeal(game); }

}  // namespace inarow::search::gomoku
