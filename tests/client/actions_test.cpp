// Each row of tests/support/actions.txt, played out by people at real terminals.
#include <map>

#include "tests/client/pseudo_terminal.hpp"
#include "tests/e2e/programs.hpp"
#include "tests/support/action_table.hpp"
#include "tests/support/games.hpp"

namespace inarow::test {
namespace {

/// How one interface is spoken to, and how its help is read.
struct Interface {
  std::string name;
  Words flags;
  /// What is typed for each word of the table.
  std::map<std::string, std::string> keys;
  std::string watch_from_lobby;
  std::string help;
  std::string end_of_help;
  /// What the help shows for each of `action_names`.
  std::array<Words, game_action_count> signs;
};

std::ostream& operator<<(std::ostream& out, const Interface& each) { return out << each.name; }

Interface full_screen() {
  return {"full screen",
          {},
          {{"draw", "D\r"}, {"takeback", "U\r"}, {"rematch", "M\r"}, {"resign", "R\r"}},
          "\t\t",
          "?",
          "Press any key to go back.",
          {{{"Give the game up"},
            {"Call off a game"},
            {"Offer a draw"},
            {"Ask to take your move back"},
            {"Play again, sides swapped"},
            {"Accept the offer", "Turn the offer down"},
            {"Write to your opponent"},
            {"A best move, and why", "the moves' values"},
            {"Find the moves that mattered"}}}};
}

Interface line_mode() {
  return {"line mode",
          {"--plain"},
          {{"draw", "draw\r"},
           {"takeback", "undo\r"},
           {"rematch", "rematch\r"},
           {"resign", "resign\ryes\r"}},
          "games\r",
          "help\r",
          "At other times:",
          {{{"\n  resign "},
            {"\n  abort "},
            {"\n  draw "},
            {"\n  undo "},
            {"\n  rematch "},
            {"\n  accept ", "\n  decline "},
            {"\n  say "},
            {"\n  hint ", "\n  values "},
            {"\n  review "}}}};
}

class Offered : public Programs,
                public testing::WithParamInterface<std::tuple<Interface, ActionRow>> {
 protected:
  const Interface& interface_ = std::get<Interface>(GetParam());
  const ActionRow& row_ = std::get<ActionRow>(GetParam());

  bool is_plain() const { return !interface_.flags.empty(); }

  PseudoTerminal& seat(const std::string& name, Words words) {
    words.insert(words.end(), {"--name", name});
    words.insert(words.end(), interface_.flags.begin(), interface_.flags.end());
    return people_.try_emplace(name, folder / name, words).first->second;
  }

  /// Whoever comes first gets X.
  void meet() {
    serve({"--first-move-time", "10m"});
    Words join{"join", address, "--game", "tictactoe"};
    if (row_.game == "casual") join.emplace_back("--casual");
    if (row_.game == "tournament") {
      const std::string events =
          run({"inarow", "tournament", "create", address, "--format", "swiss", "--games", "1",
               "--rounds", "1", "--entrants", "2", "--json"});
      join = {"join", objects_of(events).at(1).at("address")};
    }
    seat("X", join).await(row_.game == "tournament" ? "in the tournament" : "Waiting for an opp");
    seat("O", join).await("X to move");
    if (row_.seat != "spectator") return;
    seat("spectator", {"join", address})
        .await(is_plain() ? "Type seek" : "Nobody is seeking")
        .type(interface_.watch_from_lobby)
        .await("Moves")
        .type(is_plain() ? "watch 1\r" : "\r")
        .await("X to move");
  }

  void everybody_sees(const std::string& text) {
    for (auto& [name, person] : people_) person.await(text);
  }

  void play_out() {
    people_.at("X").await("Your move");
    std::string moves;
    int ply = 0;
    for (const std::string& word : row_.happened) {
      if (word.size() > 2) {
        request(word.substr(0, 1), word.substr(2));
        continue;
      }
      if (word != "*") people_.at(ply % 2 == 0 ? "X" : "O").type(word + "\r");
      // With its cell, since "round 1 of 1. " would pass for the first move's number.
      const std::string number = std::to_string(++ply) + ". ";
      everybody_sees(word == "*" ? number : is_plain() ? word + "." : number + word);
      moves += word + " ";
    }
    if (row_.game != "computer" && game_of("tictactoe", moves).over()) everybody_sees(" wins");
  }

  void request(const std::string& by, const std::string& what) {
    people_.at(by).type(interface_.keys.at(what));
    if (what == "resign") return everybody_sees("resigned");
    people_.at(by).await(what == "takeback" ? "You ask for" : "You offer");
    people_.at(by == "X" ? "O" : "X").await(by + (what == "takeback" ? " asks for" : " offers"));
  }

  void expect_the_rows_actions() {
    PseudoTerminal& person = people_.at(row_.seat);
    person.type(interface_.help).await(interface_.end_of_help);
    // The lines of the help are more than the window holds.
    const std::string help = is_plain() ? person.output() : person.screen();
    for (std::size_t action = 0; action < action_names.size(); ++action) {
      const bool offered = std::ranges::count(row_.actions, action_names.at(action)) > 0;
      for (const std::string& sign : interface_.signs.at(action))
        EXPECT_EQ(help.find(sign) != help.npos, offered) << sign << " in:\n" << help;
    }
  }

  std::map<std::string, PseudoTerminal> people_;
};

TEST_P(Offered, IsWhatTheTableSays) {
  if (row_.game == "computer") {
    seat("X", {"play"});
  } else {
    meet();
  }
  play_out();
  expect_the_rows_actions();
}

using OfferedAgainstTheHouse = Offered;

TEST_P(OfferedAgainstTheHouse, IsWhatTheTableSays) {
  serve({"--house", "--first-move-time", "10m"}).await_error("house is open");
  seat("X", {"join", address, "--casual", "--opponent", "computer-easy"});
  play_out();
  expect_the_rows_actions();
}

std::vector<ActionRow> computer_rows() {
  std::vector<ActionRow> rows = action_table(SOURCE_DIR);
  std::erase_if(rows, [](const ActionRow& row) { return row.game != "computer"; });
  return rows;
}

std::string name_of_case(const testing::TestParamInfo<Offered::ParamType>& test) {
  const auto& [interface, row] = test.param;
  return (interface.flags.empty() ? "Screen" : "Lines") + std::to_string(test.index);
}

INSTANTIATE_TEST_SUITE_P(Terminal, Offered,
                         testing::Combine(testing::Values(full_screen(), line_mode()),
                                          testing::ValuesIn(action_table(SOURCE_DIR))),
                         name_of_case);
INSTANTIATE_TEST_SUITE_P(Terminal, OfferedAgainstTheHouse,
                         testing::Combine(testing::Values(full_screen(), line_mode()),
                                          testing::ValuesIn(computer_rows())),
                         name_of_case);

}  // namespace
}  // namespace inarow::test
