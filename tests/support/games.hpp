#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>

#include "common/rules/game.hpp"
#include "common/rules/notation.hpp"

namespace inarow::test {

inline Ruleset rules_of(std::string_view name) { return Ruleset::parse(name).value(); }

/// Each typed act of a list such as "h8 swap count 2".
inline std::vector<std::string> acts_in(const std::string& text) {
  std::vector<std::string> acts;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto kind = acts.empty() ? std::nullopt : choice_named(acts.back());
    (kind && takes_argument(*kind) ? acts.back().append(" ") : acts.emplace_back()) += word;
  }
  return acts;
}

/// The game after typed moves such as "b2 a1". Throws if one is illegal.
inline Game game_of(std::string_view rules, const std::string& moves) {
  Game game(rules_of(rules));
  for (const std::string& act : acts_in(moves)) {
    if (!game.act(parse_act(act, game).value())) throw std::logic_error("illegal: " + act);
  }
  return game;
}

inline int random_int(std::mt19937_64& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

inline Ruleset random_rules(std::mt19937_64& random, int longest_side = Ruleset::max_side) {
  const int width = random_int(random, 3, longest_side);
  const int height = random_int(random, 3, longest_side);
  const int k = random_int(random, 3, std::min(6, std::max(width, height)));
  const bool gravity = random() % 3 == 0;
  const Variant variant =
      Variant().with(Rule::gravity, gravity).with(Rule::exact, random() % 3 == 0);
  return Ruleset::make(width, height, k, variant).value();
}

/// Random moves until the game is over or has `most_plies`.
inline Game random_game(std::mt19937_64& random, const Ruleset& rules,
                        int most_plies = Ruleset::max_cells) {
  Game game(rules);
  while (!game.over() && game.plies() < most_plies) {
    const int col = random_int(random, 0, rules.width() - 1);
    const int row = random_int(random, 0, rules.height() - 1);
    (void)game.play(rules.gravity() ? game.landing(col) : Cell{row, col});
  }
  return game;
}

/// A file of the public test data, which is not part of the repository.
inline std::optional<std::filesystem::path> public_data(const std::string& name) {
  const char* folder = std::getenv("INAROW_TEST_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return std::filesystem::path(folder) / name;
}

inline constexpr const char* no_public_data = "INAROW_TEST_DATA is not set";

}  // namespace inarow::test
