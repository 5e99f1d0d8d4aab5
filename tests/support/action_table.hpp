#pragma once

#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "common/play/actions.hpp"

namespace inarow::test {

/// A row of actions.txt.
struct ActionRow {
  std::string line;
  std::string game;
  std::string seat;
  std::vector<std::string> happened;
  std::vector<std::string> actions;
};

inline std::ostream& operator<<(std::ostream& out, const ActionRow& row) { return out << row.line; }

/// As the table spells them.
inline constexpr std::array<const char*, game_action_count> action_names{
    "resign",       "abort", "offer_draw", "ask_takeback", "offer_rematch",
    "answer_offer", "chat",  "hint",       "review"};

/// `source` is the top of the repository.
inline std::vector<ActionRow> action_table(const std::filesystem::path& source) {
  std::ifstream file(source / "tests/support/actions.txt");
  std::vector<ActionRow> rows;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    ActionRow& row = rows.emplace_back(ActionRow{line});
    std::istringstream words(line);
    std::string word;
    words >> row.game >> word >> row.seat >> word;
    while (words >> word && word != "|") row.happened.push_back(word);
    while (words >> word) row.actions.push_back(word);
  }
  return rows;
}

}  // namespace inarow::test
