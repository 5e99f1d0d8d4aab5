#include <fmt/format.h>

#include <algorithm>

#include "bot/engine/runner/dialect.hpp"

namespace inarow::engine {
namespace {

/// ABOUT is never sent, since some engines do not answer it. Nor is anything sent to an engine that
/// is thinking, since some take any line as the order to stop.
class GomocupDialect final : public Dialect {
 public:
  std::string begin_game(const Ruleset& rules) override {
    known_.clear();
    // Gomocup's own limit. Told that there is none, an engine may take all that the machine has.
    constexpr int memory_bytes = 350 << 20;
    // These come first so that an engine which loads data by them does so off the clock.
    return rule_of(rules) + fmt::format("INFO max_memory {}\r\n", memory_bytes) +
           (rules.width() == rules.height()
                ? fmt::format("START {}\r\n", rules.width())
                : fmt::format("RECTSTART {},{}\r\n", rules.width(), rules.height()));
  }

  // Engines built on Piskvork's template clear their board for nothing else.
  std::string begin_again() override {
    known_.clear();
    return "RESTART\r\n";
  }

  std::string ask(const Game& game, const TurnTime& time) override {
    constexpr Millis unlimited{2147483647};
    const std::vector<Cell>& moves = game.moves();
    const bool follows = !known_.empty() && known_.size() + 1 == moves.size() &&
                         std::equal(known_.begin(), known_.end(), moves.begin());
    known_ = moves;
    std::string text;
    if (!follows) {
      text = rule_of(game.rules()) + fmt::format("INFO timeout_match {}\r\n", time.whole.count());
    }
    text += fmt::format("INFO timeout_turn {}\r\nINFO time_left {}\r\n", time.move.count(),
                        (time.whole > Millis::zero() ? time.left : unlimited).count());
    if (follows) return text + fmt::format("TURN {},{}\r\n", moves.back().col, moves.back().row);
    return text + board_of(game);
  }

  Heard hear(std::string_view line) override {
    const Heard heard = classify(line);
    // Among the raw bytes in some engines' messages are line ends.
    if (heard.kind == Heard::Kind::nonsense && in_message_) return {Heard::Kind::chatter};
    in_message_ = heard.kind == Heard::Kind::chatter;
    if (heard.kind == Heard::Kind::move) known_.push_back(heard.cell);
    return heard;
  }

  std::string approve(Cell cell) const override {
    return fmt::format("PLAY {},{}\r\n", cell.col, cell.row);
  }

  std::string_view farewell() const override { return "END\r\n"; }
  std::string_view ready_word() const override { return "OK"; }
  std::string_view move_form() const override { return "x,y"; }

 private:
  static Heard classify(std::string_view line) {
    if (const auto pair = parse_pair(line)) return {Heard::Kind::move, {pair->second, pair->first}};
    const std::string start = ascii_lower(line.substr(0, 8));
    if (const auto pair = start == "suggest " ? parse_pair(line.substr(8)) : std::nullopt) {
      return {Heard::Kind::suggestion, {pair->second, pair->first}};
    }
    if (start.starts_with("message") || start.starts_with("debug")) return {Heard::Kind::chatter};
    if (start.starts_with("error") || start.starts_with("unknown")) return {Heard::Kind::refusal};
    return start == "ok" ? Heard{Heard::Kind::ready} : Heard{};
  }

  static std::string rule_of(const Ruleset& rules) {
    return fmt::format("INFO rule {}\r\n", rules.exact() ? 1 : 0);
  }

  // Several engines misread any order but that of the moves.
  static std::string board_of(const Game& game) {
    std::string text = "BOARD\r\n";
    for (int ply = 0; ply < game.plies(); ++ply) {
      const Cell cell = game.moves()[ply];
      const int owner = side_after(ply) == game.to_move() ? 1 : 2;
      text += fmt::format("{},{},{}\r\n", cell.col, cell.row, owner);
    }
    return text + "DONE\r\n";
  }

  /// The moves on the engine's board.
  std::vector<Cell> known_;
  bool in_message_ = false;
};

}  // namespace

std::unique_ptr<Dialect> make_gomocup_dialect() { return std::make_unique<GomocupDialect>(); }

}  // namespace inarow::engine
