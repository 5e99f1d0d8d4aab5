#include <algorithm>
#include <array>
#include <variant>

#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

/// What `max` does, cut short.
struct Thought {
  std::uint64_t nodes;
  bool with_book = false;
};

/// Ways to find a move, each better than the one before. A skill is a place among them.
constexpr std::array<std::variant<Glance, Thought>, top_skill + 1> ways{
    Glance{.plies = 0, .overlook_percent = 300, .whim = 60},
    Glance{.plies = 0, .overlook_percent = 100, .whim = 12},
    Glance{.plies = 0, .overlook_percent = 55, .whim = 5},
    Glance{.plies = 1, .overlook_percent = 25, .whim = 2.5},
    Glance{.plies = 2, .overlook_percent = 10, .whim = 1.5},
    Glance{.plies = 3, .overlook_percent = 3, .whim = 1},
    Thought{200},
    Thought{3000},
    Thought{40'000, true},
};

/// A few thousand nodes fill no more.
constexpr std::size_t thought_memory_bytes = std::size_t{4} << 20U;

class GradedPlayer final : public Player {
 public:
  GradedPlayer(const PlayerOptions& options, SkillFor skill_for)
      : skill_for_(std::move(skill_for)), random_(options.seed) {
    for (const bool with_book : {false, true}) {
      const std::size_t bytes = std::min(options.memory_bytes / 2, thought_memory_bytes);
      thinkers_.at(with_book ? 1 : 0) =
          make_max_player({.seed = random_.next(), .memory_bytes = bytes}, with_book);
    }
  }

  Cell choose(const Game& game, const Limits& limits) override {
    // Between two ways, it takes more care over some moves than over others.
    const double skill = skill_for_(game.rules()) + random_.below(1000) / 1000.0;
    const auto& way = ways.at(static_cast<std::size_t>(skill));
    Budget budget(limits);
    if (const auto* const glance = std::get_if<Glance>(&way)) {
      return glance_move(game, *glance, budget, random_);
    }
    const auto [nodes, with_book] = std::get<Thought>(way);
    Limits brief = limits;
    brief.nodes = std::min(nodes, limits.nodes.value_or(nodes));
    brief.longest_time.reset();
    return thinkers_.at(with_book ? 1 : 0)->choose(game, brief);
  }

 private:
  SkillFor skill_for_;
  Random random_;
  /// Without the book, and with it.
  std::array<std::unique_ptr<Player>, 2> thinkers_;
};

}  // namespace

std::unique_ptr<Player> make_graded_player(const PlayerOptions& options, SkillFor skill_for) {
  return std::make_unique<GradedPlayer>(options, std::move(skill_for));
}

}  // namespace inarow::search
