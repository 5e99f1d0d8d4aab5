#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "bot/engine/gomocup/info.hpp"
#include "bot/engine/gomocup/stones.hpp"
#include "bot/search/levels/factory.hpp"

namespace inarow::engine::gomocup {

/// The engine's side of the protocol, without input or output. A command that is refused leaves the
/// board as it was.
class Brain {
 public:
  static constexpr std::size_t longest_line = 4096;

  Brain(search::PlayerOptions options, const search::Limits& caps)
      : options_(std::move(options)), caps_(caps) {}

  /// Takes any line but `END` and `YXSTOP`, and returns the answer if one is due at once.
  std::optional<std::string> hear(std::string_view line);

  /// Whether the last line asked for a move. If so, `move` must come before the next.
  bool owes_move() const { return asked_.has_value(); }
  /// Thinks, and returns the answer.
  std::string move();

  /// Whether any answer so far was `ERROR` or `UNKNOWN`.
  bool has_refused() const { return has_refused_; }

 private:
  using Answer = Parsed<std::optional<std::string>>;

  Answer obey(const std::string& command, std::string_view argument);
  Answer start(int width, int height);
  Answer take_back(std::string_view point);
  Answer turn(std::string_view point);
  Answer list_stone(std::string_view line);
  Answer end_list(const Stones& stones);
  Answer show_forbidden() const;
  Answer ask_for_opening(const Stones& stones);
  Answer ask_for_move(const Stones& stones);
  Parsed<Ruleset> rules() const;
  search::Player& player();

  search::PlayerOptions options_;
  search::Limits caps_;
  Info info_;
  /// The board's size, from `START`.
  std::optional<Ruleset> board_;
  Stones stones_;
  /// Between `BOARD` and `DONE`: the stones so far, or the first fault, which `DONE` reports.
  std::optional<Parsed<Stones>> listing_;
  /// The command that began the list.
  enum class List : std::uint8_t { board, yxboard, swap2board } list_ = List::board;
  std::optional<Game> asked_;
  std::chrono::steady_clock::time_point asked_at_;
  std::unique_ptr<search::Player> player_;
  search::PlayerOptions player_options_;
  bool has_refused_ = false;
};

}  // namespace inarow::engine::gomocup
