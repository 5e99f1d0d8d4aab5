#include "bot/engine/gomocup/brain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/rules/gomocup_rule.hpp"
#include "common/text/unicode.hpp"

namespace inarow::engine::gomocup {
namespace {

constexpr std::array<std::string_view, 12> commands{
    "about", "begin",      "board",    "info", "rectstart", "restart",
    "start", "swap2board", "takeback", "turn", "yxboard",   "yxshowforbid"};

/// The first word in lower case, and the rest.
std::pair<std::string, std::string_view> split(std::string_view text) {
  const std::size_t gap = std::min(text.find_first_of(" \t"), text.size());
  return {ascii_lower(text.substr(0, gap)), trimmed(text.substr(gap))};
}

template <class T>
std::optional<T> tighter(std::optional<T> one, std::optional<T> another) {
  if (one && another) return std::min(*one, *another);
  return one ? one : another;
}

auto refusal(std::string reason) { return tl::unexpected(std::move(reason)); }

}  // namespace

std::optional<std::string> Brain::hear(std::string_view line) {
  const auto [command, argument] = split(trimmed(line));
  const bool known = std::ranges::count(commands, command) > 0;
  if (!known && !listing_) {
    has_refused_ = true;
    return "UNKNOWN command " + in_quotes(trimmed(line));
  }
  // A new game also ends a list that never got its `DONE`.
  if (command.ends_with("start")) listing_.reset();

  Answer answer = refusal("the line is too long");
  if (listing_ && command != "info") {
    answer = list_stone(trimmed(line));
  } else if (line.size() <= longest_line) {
    answer = obey(command, argument);
  }
  if (answer) return *answer;
  has_refused_ = true;
  return fmt::format("ERROR {}: {}", in_quotes(trimmed(line)), answer.error());
}

Brain::Answer Brain::obey(const std::string& command, std::string_view argument) {
  if (command == "about") return R"(name="inarow", version=")" INAROW_VERSION R"(")";
  if (command == "info") {
    const auto [key, value] = split(argument);
    return info_.set(key, value).map([] { return std::optional<std::string>(); });
  }
  if (command == "start") {
    // The original Yixin-Board sends both sides.
    const auto [first, second] = split(argument);
    const auto width = to_int(first);
    const auto height = second.empty() ? width : to_int(second);
    return width && height ? start(*width, *height) : refusal("expected the board's size");
  }
  if (command == "rectstart") {
    const auto size = parse_point(argument);
    return size ? start(size->col, size->row) : refusal("expected width,height");
  }
  if (command.ends_with("board")) {
    list_ = command == "board"     ? List::board
            : command == "yxboard" ? List::yxboard
                                   : List::swap2board;
    listing_ = rules().map([](const Ruleset& /*rules*/) { return Stones(); });
    return std::nullopt;
  }
  if (!board_) return refusal(rules().error());
  if (command == "yxshowforbid") return show_forbidden();
  if (command == "restart") return start(board_->width(), board_->height());
  if (command == "takeback") return take_back(argument);
  if (command == "turn") return turn(argument);
  return stones_.empty() ? ask_for_move(stones_) : refusal("the game has already begun");
}

Brain::Answer Brain::start(int width, int height) {
  const auto board = Ruleset::make(width, height, gomoku_k);
  if (!board) return refusal(board.error());
  if (!info_.variant()) return refusal(info_.variant().error());
  board_ = *board;
  stones_ = {};
  info_.start_game();
  return "OK";
}

Brain::Answer Brain::take_back(std::string_view point) {
  return parse_point(point).and_then([&](Cell cell) { return stones_.remove(cell); }).map([] {
    return std::optional<std::string>("OK");
  });
}

Brain::Answer Brain::turn(std::string_view point) {
  Stones stones = stones_;
  return parse_point(point)
      .and_then([&](Cell cell) { return stones.add(cell, Stones::Owner::opponent, *board_); })
      .and_then([&] { return ask_for_move(stones); });
}

Brain::Answer Brain::list_stone(std::string_view line) {
  Parsed<Stones>& stones = *listing_;
  if (ascii_lower(line) == "done") {
    Answer answer = stones.and_then([this](const Stones& listed) { return end_list(listed); });
    listing_.reset();
    return answer;
  }
  if (!stones) return std::nullopt;
  // The stones of an opening are nobody's yet.
  const auto unowned = [&](Cell cell) {
    return stones->add(cell, Stones::Owner::opponent, *board_);
  };
  const auto added =
      list_ == List::swap2board ? parse_point(line).and_then(unowned) : stones->add(line, *board_);
  if (!added) stones = refusal(added.error());
  return std::nullopt;
}

Brain::Answer Brain::end_list(const Stones& stones) {
  if (list_ == List::board) return ask_for_move(stones);
  if (list_ == List::swap2board) return ask_for_opening(stones);
  stones_ = stones;
  return std::nullopt;
}

Brain::Answer Brain::show_forbidden() const {
  return rules().map([this](const Ruleset& chosen) {
    std::string answer = "FORBID ";
    for (const Cell cell : stones_.forbidden(chosen))
      answer += fmt::format("{:02}{:02}", cell.col, cell.row);
    return std::optional(answer + '.');
  });
}

Brain::Answer Brain::ask_for_opening(const Stones& stones) {
  asked_at_ = std::chrono::steady_clock::now();
  const auto swap2 = rules().and_then([](const Ruleset& plain) {
    return Ruleset::make(plain.width(), plain.height(), gomoku_k,
                         plain.variant().with(Rule::swap2));
  });
  if (!swap2) return refusal(swap2.error());
  const std::vector<Cell> cells = stones.cells();
  if (!cells.empty() && cells.size() != 3 && cells.size() != 5) {
    return refusal(fmt::format("an opening has 0, 3 or 5 stones, not {}", cells.size()));
  }
  const std::vector<OpeningChoice> chosen(cells.size() == 5 ? 1 : 0, ChoiceKind::two);
  asked_ = replayed(*swap2, cells, chosen);
  return std::nullopt;
}

Brain::Answer Brain::ask_for_move(const Stones& stones) {
  asked_at_ = std::chrono::steady_clock::now();
  auto game = rules().and_then([&](const Ruleset& chosen) { return stones.to_game(chosen); });
  if (!game) return refusal(game.error());
  asked_ = std::move(*game);
  return std::nullopt;
}

Parsed<Ruleset> Brain::rules() const {
  if (!info_.variant()) return refusal(info_.variant().error());
  if (!board_) return refusal("there is no board yet: send START first");
  return Ruleset::make(board_->width(), board_->height(), gomoku_k, *info_.variant());
}

search::Player& Brain::player() {
  const search::PlayerOptions options = info_.player_options(options_);
  if (!player_ || player_options_ != options) {
    player_ = search::make_player(options);
    player_options_ = options;
  }
  return *player_;
}

std::string Brain::move() {
  const auto elapsed = [&] { return std::chrono::steady_clock::now() - asked_at_; };
  search::Player& chooser = player();
  Game game = std::exchange(asked_, std::nullopt).value();
  const int given = game.plies();
  const search::Limits allowed = info_.limits(game.rules().cells() - given);
  // In an opening, one answer may be several stones.
  do {
    // On a busy machine this thread may have waited for a core, and the manager's clock ran
    // meanwhile.
    const auto rest_of = [&](Millis time) {
      return std::max(time - std::chrono::floor<Millis>(elapsed()), Millis{0});
    };
    search::Limits limits{tighter<Millis>(rest_of(*allowed.time), caps_.time),
                          tighter(allowed.nodes, caps_.nodes), caps_.cancelled, allowed.depth};
    if (allowed.longest_time && limits.time != caps_.time) {
      limits.longest_time = tighter<Millis>(rest_of(*allowed.longest_time), caps_.time);
    }
    game.act(chooser.act(game, limits)).value();
  } while (game.in_opening() && game.choices().empty());
  info_.charge(std::chrono::ceil<Millis>(elapsed()));

  // Until the opponent has chosen, the colours are a guess. Play goes on with BOARD in any case.
  const Side own = game.plies() == given ? Side::a : game.placer(given);
  stones_ = {};
  std::string answer;
  for (int ply = 0; const Cell cell : game.moves()) {
    (void)stones_.add(
        cell, side_after(ply) == own ? Stones::Owner::engine : Stones::Owner::opponent, *board_);
    if (ply++ >= given) answer += (answer.empty() ? "" : " ") + point_name(cell);
  }
  return answer.empty() ? "SWAP" : answer;
}

}  // namespace inarow::engine::gomocup
