#include "bot/search/levels/factory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bot/search/gomoku/settings.hpp"
#include "bot/search/levels/levels.hpp"
#include "bot/search/levels/scale.hpp"
#include "common/text/unicode.hpp"

namespace inarow::search {
namespace {

constexpr std::array<std::string_view, 15> level_names{
    "random", "easy", "classic", "hard", "max", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"};

class SimplePlayer final : public Player {
 public:
  using Rule = Cell (*)(const Game&, Random&);

  SimplePlayer(Rule rule, std::uint64_t seed) : rule_(rule), random_(seed) {}

  Cell choose(const Game& game, const Limits& /*limits*/) override {
    return rule_(game.in_opening() && game.turn().must_choose ? stones_of(game) : game, random_);
  }

  /// These levels cannot judge a position, so they pick a colour, a number or an offer to keep
  /// by chance.
  Act act(const Game& game, const Limits& limits) override {
    const Turn turn = game.turn();
    if (turn.step == Step::keep) return random_move(game, random_);
    if (turn.choices.empty()) return choose(game, limits);
    const std::size_t pick = random_.below(turn.choices.size() + (turn.must_choose ? 0 : 1));
    if (pick == turn.choices.size()) return choose(game, limits);
    const ChoiceKind kind = turn.choices[pick];
    if (kind == ChoiceKind::count)
      return OpeningChoice::count_of(1 + random_.below(turn.most_offers));
    return kind == ChoiceKind::offer ? offer(game) : kind;
  }

 private:
  /// The move that it would play, or the nearest that may still be offered.
  OpeningChoice offer(const Game& game) {
    const Cell wanted = rule_(stones_of(game), random_);
    return OpeningChoice::offer_of(std::ranges::min(offers_in(game.choices()), {}, [&](Cell cell) {
      return std::hypot(cell.row - wanted.row, cell.col - wanted.col);
    }));
  }

  Rule rule_;
  Random random_;
};

}  // namespace

Parsed<Level> parse_level(std::string_view text) {
  if (const auto level = named<Level>(level_names, ascii_lower(trimmed(text)))) return *level;
  return tl::unexpected(fmt::format("{} is not a level; choose {}", in_quotes(text), level_forms));
}

std::string_view to_string(Level level) { return level_names[static_cast<std::size_t>(level)]; }

std::vector<Level> all_levels() {
  std::vector<Level> levels(level_names.size());
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = static_cast<Level>(i);
  std::ranges::rotate(levels, std::ranges::find(levels, Level::one));
  return levels;
}

std::vector<std::string_view> options_of(Level level) {
  if (!is_full_strength(level)) return {};
  return gomoku::SearchSettings::names();
}

std::unique_ptr<Player> make_player(const PlayerOptions& options) {
  switch (options.level) {
    case Level::random: return std::make_unique<SimplePlayer>(random_move, options.seed);
    case Level::easy: return std::make_unique<SimplePlayer>(easy_move, options.seed);
    case Level::classic: return std::make_unique<SimplePlayer>(classic_move, options.seed);
    case Level::hard: return with_openings(make_estimating_player(options), options);
    case Level::max:
    case Level::ten: {
      PlayerOptions full = options;
      full.level = Level::max;
      return with_openings(make_max_player(full), full);
    }
    default: break;
  }
  const auto skill = [level = options.level](const Ruleset& rules) {
    return skill_of(level, rules);
  };
  return with_openings(make_graded_player(options, skill), options);
}

}  // namespace inarow::search
