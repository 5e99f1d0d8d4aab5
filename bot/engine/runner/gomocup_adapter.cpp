#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "bot/engine/plain_acts.hpp"
#include "bot/engine/runner/adapter.hpp"
#include "common/rules/gomocup_rule.hpp"
#include "common/rules/openings/catalogue.hpp"

namespace inarow::engine {
namespace {

/// ABOUT is never sent, since some engines do not answer it. Nor is anything sent to an engine that
/// is thinking, since some take any line as the order to stop.
class GomocupAdapter final : public Adapter {
 public:
  std::string begin_game(const Ruleset& rules) override {
    known_.clear();
    opening_ = false;
    // Gomocup's own limit. Told that there is none, an engine may take all that the machine has.
    constexpr int memory_bytes = 350 << 20;
    // These come first so that an engine which loads data by them does so off the clock.
    return rule_of(rules) + fmt::format("INFO max_memory {}\n", memory_bytes) +
           (rules.width() == rules.height()
                ? fmt::format("START {}\n", rules.width())
                : fmt::format("RECTSTART {},{}\n", rules.width(), rules.height()));
  }

  // Engines built on Piskvork's template clear their board for nothing else.
  std::string begin_again() override {
    known_.clear();
    return "RESTART\n";
  }

  bool can_follow(const Game& game) const override {
    return !known_.empty() && !opening_ && !is_swap2_turn(game) &&
           std::ssize(known_) + 1 == game.plies() &&
           std::equal(known_.begin(), known_.end(), game.moves().begin());
  }

  bool chooses_for_program(const Ruleset& rules) const override {
    const auto opening = rules.variant().opening();
    return opening && openings::definition_of(*opening).is_for_renju();
  }

  std::string ask(const Game& game, const TurnTerms& terms) override {
    constexpr Millis unlimited{2147483647};
    const std::vector<Cell>& moves = game.moves();
    const bool follows = can_follow(game);
    opening_ = is_swap2_turn(game);
    known_ = moves;
    asked_ = game;
    std::string text;
    if (!follows) {
      text = rule_of(game.rules()) + fmt::format("INFO timeout_match {}\n", terms.whole.count()) +
             settings_of(terms);
    }
    text += fmt::format("INFO timeout_turn {}\nINFO time_left {}\n", terms.move.count(),
                        (terms.whole > Millis::zero() ? terms.left : unlimited).count());
    if (follows) return text + fmt::format("TURN {},{}\n", moves.back().col, moves.back().row);
    if (moves.empty() && !opening_) return text + "BEGIN\n";
    return text + (opening_ ? "SWAP2BOARD\n" : "BOARD\n") +
           stones_of(game, !opening_ || owners_in_opening_);
  }

  // Gomocup's SWAP2BOARD has no owners after its cells, but Rapfi's must.
  std::string trial(const Ruleset& rules) override {
    if (!rules.has(Rule::swap2) || std::exchange(tried_, true)) return {};
    constexpr std::array<Cell, 3> stones{{{2, 2}, {1, 1}, {0, 2}}};
    return ask(replayed(rules, stones).value(), {Millis{50}});
  }
  void on_trial_refused() override { owners_in_opening_ = true; }

  Heard hear(std::string_view line) override {
    Heard heard = classify(line);
    // Among the raw bytes in some engines' messages are line ends.
    if (heard.kind == Heard::Kind::nonsense && in_message_) return {Heard::Kind::chatter};
    in_message_ = heard.kind == Heard::Kind::chatter;
    if (heard.kind == Heard::Kind::move && !opening_) {
      // The engine has put this stone on its board, whatever the game gets in its place.
      known_.push_back(std::get<Cell>(heard.acts.front()));
      heard.acts = acts_nearest_to(known_.back(), asked_);
    }
    return heard;
  }

  std::string approve(Cell cell) const override {
    return fmt::format("PLAY {},{}\n", cell.col, cell.row);
  }

  // An engine that thinks on another thread may print its move before it listens again. Rapfi
  // drops the words that come in between.
  Millis rest_after(Millis thought) const override { return std::min(thought / 4, Millis{5}); }

  std::string_view farewell() const override { return "END\n"; }
  std::string_view ready_word() const override { return "OK"; }
  std::string_view move_form() const override {
    if (!opening_) return "x,y";
    if (known_.empty()) return "x,y x,y x,y, in answer to SWAP2BOARD";
    return known_.size() == 3 ? "SWAP, x,y or x,y x,y, in answer to SWAP2BOARD"
                              : "SWAP or x,y, in answer to SWAP2BOARD";
  }

 private:
  /// The steps that SWAP2BOARD can ask for. At any other, an engine is simply asked for a stone.
  static bool is_swap2_turn(const Game& game) {
    return game.rules().has(Rule::swap2) && (game.plies() == 0 || !game.choices().empty());
  }

  /// The answer to SWAP2BOARD; nothing if the line is not one.
  std::vector<Act> opening_in(std::string_view line) const {
    if (ascii_lower(line) == "swap") return {ChoiceKind::swap};
    std::vector<Act> acts;
    std::istringstream numbers{std::string(line)};
    for (Cell cell; !numbers.eof(); acts.emplace_back(cell)) {
      char comma = 0;
      if (!(numbers >> cell.col >> comma >> cell.row) || comma != ',') return {};
    }
    if (known_.size() == 3 && acts.size() == 2) {
      acts.insert(acts.begin(), ChoiceKind::two);
    } else if (acts.size() != (known_.empty() ? 3 : 1)) {
      acts.clear();
    }
    return acts;
  }

  Heard classify(std::string_view line) const {
    if (opening_) {
      if (auto acts = opening_in(line); !acts.empty()) return {Heard::Kind::move, std::move(acts)};
    } else if (const auto pair = parse_pair(line)) {
      return {Heard::Kind::move, {Cell{pair->second, pair->first}}};
    }
    const std::string start = ascii_lower(line.substr(0, 8));
    if (const auto pair = start == "suggest " ? parse_pair(line.substr(8)) : std::nullopt) {
      return {Heard::Kind::suggestion, {Cell{pair->second, pair->first}}};
    }
    if (start.starts_with("message") || start.starts_with("debug")) return {Heard::Kind::chatter};
    if (start.starts_with("error") || start.starts_with("unknown")) return {Heard::Kind::refusal};
    return start == "ok" ? Heard{Heard::Kind::ready} : Heard{};
  }

  static std::string rule_of(const Ruleset& rules) {
    return fmt::format("INFO rule {}\n", gomocup_rule(rules));
  }

  // The first three are not in the protocol, but are the names that Rapfi and Yixin know.
  static std::string settings_of(const TurnTerms& terms) {
    std::string text;
    if (terms.nodes) text += fmt::format("INFO max_node {}\n", *terms.nodes);
    if (terms.depth) text += fmt::format("INFO max_depth {}\n", *terms.depth);
    if (terms.threads) text += fmt::format("INFO thread_num {}\n", *terms.threads);
    for (const auto& [name, value] : terms.options)
      text += fmt::format("INFO {} {}\n", name, value);
    return text;
  }

  // Several engines misread any order but that of the moves.
  static std::string stones_of(const Game& game, bool with_owners) {
    std::string text;
    for (int ply = 0; ply < game.plies(); ++ply) {
      const Cell cell = game.moves()[ply];
      const char* const owner = side_after(ply) == game.to_move() ? ",1" : ",2";
      text += fmt::format("{},{}{}\n", cell.col, cell.row, with_owners ? owner : "");
    }
    return text + "DONE\n";
  }

  Game asked_;
  /// The moves on the engine's board.
  std::vector<Cell> known_;
  /// The last request was SWAP2BOARD, after which play must go on with BOARD.
  bool opening_ = false;
  bool tried_ = false;
  bool owners_in_opening_ = false;
  bool in_message_ = false;
};

}  // namespace

std::unique_ptr<Adapter> make_gomocup_adapter() { return std::make_unique<GomocupAdapter>(); }

}  // namespace inarow::engine
