#include "bot/search/player.hpp"

#include <fmt/format.h>

#include <array>

#include "bot/search/levels/levels.hpp"
#include "common/text/unicode.hpp"

namespace inarow::search {
namespace {

constexpr std::array<std::string_view, 5> level_names{"random", "easy", "classic", "hard", "max"};

class SimplePlayer final : public Player {
 public:
  using Rule = Cell (*)(const Game&, Random&);

  SimplePlayer(Rule rule, std::uint64_t seed) : rule_(rule), random_(seed) {}

  Cell choose(const Game& game, const Limits& /*limits*/) override { return rule_(game, random_); }

 private:
  Rule rule_;
  Random random_;
};

}  // namespace

Parsed<Level> parse_level(std::string_view text) {
  if (const auto level = named<Level>(level_names, ascii_lower(trimmed(text)))) return *level;
  return tl::unexpected(
      fmt::format("{} is not a level; choose random, easy, classic, hard or max", in_quotes(text)));
}

std::string_view to_string(Level level) { return level_names[static_cast<std::size_t>(level)]; }

std::unique_ptr<Player> make_player(const PlayerOptions& options) {
  switch (options.level) {
    case Level::random: return std::make_unique<SimplePlayer>(random_move, options.seed);
    case Level::easy: return std::make_unique<SimplePlayer>(easy_move, options.seed);
    case Level::classic: return std::make_unique<SimplePlayer>(classic_move, options.seed);
    case Level::hard: return make_estimating_player(options);
    case Level::max: break;
  }
  return make_max_player(options);
}

}  // namespace inarow::search
