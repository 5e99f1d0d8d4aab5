#include "common/record/sgf_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "common/record/sgf_writer.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// Plays the stones in turn, each time the first that is allowed. Returns one that never was.
std::optional<Cell> place_stones(Game& game, BySide<std::vector<Cell>> stones) {
  while (!stones[game.to_move()].empty()) {
    std::vector<Cell>& left = stones[game.to_move()];
    const auto next = std::ranges::find_if(left, [&game](Cell cell) { return !game.check(cell); });
    if (next == left.end() || !game.play(*next)) return left.front();
    left.erase(next);
  }
  return std::nullopt;
}

/// What RE says, in lower case.
std::optional<Ending> stated_ending(std::string_view text) {
  if (text == "0" || text == "draw") return Ending{Result::draw, Reason::unknown};
  if (!text.starts_with("b+") && !text.starts_with("w+")) return std::nullopt;
  Ending ending{win_for(text.front() == 'b' ? Side::a : Side::b), Reason::unknown};
  if (text.substr(2).starts_with('r')) ending.reason = Reason::resign;
  if (text.substr(2).starts_with('t')) ending.reason = Reason::timeout;
  return ending;
}

/// Leaves RU in the root only as a text that says more than the writer would, and that names the
/// rules which the game was read under.
void settle_rule_text(Properties& root, const Ruleset& rules) {
  const Variant variant = rules.variant().without_opening();
  std::string word = rules.exact() ? "standard" : "freestyle";
  if (rules.renju() || rules.caro()) word = rules.renju() ? "renju" : "caro";
  for (Property& each : root) {
    const std::string text = ascii_lower(trimmed(each.value));
    if (each.name != "RU" || variant_named_in(text, {})) continue;
    if (!text.empty() && !to_int(text)) each.value += " (" + word + ')';
  }
  std::erase_if(root, [&](const Property& each) {
    if (each.name != "RU") return false;
    const std::string text = ascii_lower(trimmed(each.value));
    return !is_gomoku(rules) || text.starts_with(own_rules_prefix) ||
           variant_named_in(text, {}) != variant;
  });
}

}  // namespace

std::optional<Cell> sgf_cell(std::string_view point) {
  if (point.size() != 2 || !std::ranges::all_of(point, is_letter)) return std::nullopt;
  const std::string letters = ascii_lower(point);
  return Cell{letters[1] - 'a', letters[0] - 'a'};
}

Parsed<void> SgfGame::set(std::string_view name, std::string_view value) {
  // The first is c-gomoku-cli's mark of a set move, and the second ours.
  if ((name == "C" || name == "N") && value == set_move_note) {
    game_.set_plies = static_cast<int>(game_.moves.size());
  }
  if (name == "GN") id_ = player_name(value);
  if (name == "PB") game_.players.a = player_name(value);
  if (name == "PW") game_.players.b = player_name(value);
  if (name == "RE") ending_ = stated_ending(ascii_lower(value));
  if (name == "PL" && game_.moves.empty()) to_play_ = ascii_lower(value);
  if (name == "ON") set_opening(value);
  if (name == "SZ") return set_size(value);
  if (name == "RU") return set_rule(value);
  if (name != "GM") return {};
  kind_ = value;
  if (value == "0" || value == "1" || value == "4" || value == "5") return {};
  return failure(fmt::format("GM is {}, another game: five in a row is GM[4]", in_quotes(value)));
}

Parsed<void> SgfGame::set_up(Side side, std::string_view points) {
  if (points.empty()) return {};
  const std::size_t colon = points.find(':');
  const auto first = sgf_cell(points.substr(0, colon));
  const auto last = colon == std::string_view::npos ? first : sgf_cell(points.substr(colon + 1));
  if (!first || !last || first->row > last->row || first->col > last->col)
    return failure(in_quotes(points) + " is not a point: write two letters, as in AB[hh]");
  for (int row = first->row; row <= last->row; ++row) {
    for (int col = first->col; col <= last->col; ++col) stones_[side].push_back({row, col});
  }
  if (stones_set_up() > Ruleset::max_cells)
    return failure("more stones are set up than a board holds");
  return {};
}

Read<ReadGame> SgfGame::finish(std::vector<TreeMove> tree, Properties root) {
  if (!has_size_) {
    game_.width = assumed_.width();
    game_.height = assumed_.height();
  }
  if (stones_set_up() > 0) assumed_ = assumed_.without_opening();
  const auto stones = check_kind().and_then([this] { return stones_as_moves(); });
  if (!stones) return tl::unexpected(stones.error());
  game_.moves.insert(game_.moves.begin(), stones->begin(), stones->end());
  game_.set_plies += stones_set_up();
  auto read = game_.replay(assumed_);
  if (!read) return read;
  read->id = id_;
  if (ending_) add_result(*read, ending_->result, ending_->reason);
  read->set_up = stones_set_up();
  for (TreeMove& move : tree) move.parent += read->set_up;
  tree.insert(tree.begin(), stones->size(), {});
  for (int ply = 0; ply < read->set_up; ++ply) tree[ply] = {ply, (*stones)[ply]};
  read->tree = std::move(tree);
  settle_rule_text(root, read->game.rules());
  read->properties = std::move(root);
  return read;
}

Read<void> SgfGame::check_kind() const {
  if (game_.named_rules) return {};
  const auto refuse = [this](std::string message) {
    return error_at(
        game_.line, std::move(message),
        {ReadFault::unsupported, kind_ == "0" || kind_ == "1" ? "GM[" + kind_ + ']' : ""});
  };
  if (kind_ == "0") return refuse("GM is '0', another game: five in a row is GM[4]");
  if (is_gomoku(assumed_)) return {};
  // Renju players use programs for Go, which is not played on their board.
  constexpr int renju_side = 15;
  if (kind_ == "1" && (game_.width != renju_side || game_.height != renju_side))
    return refuse("GM is 1, a game of Go. If it is five in a row, say which with --game");
  if (!kind_.empty() && has_size_) return {};
  return refuse(fmt::format("the game has no {}: add it, or use --game gomoku",
                            kind_.empty() ? "GM[4]" : "size, such as SZ[15]"));
}

Read<std::vector<WrittenMove>> SgfGame::stones_as_moves() const {
  std::vector<WrittenMove> moves;
  if (stones_set_up() == 0) return moves;
  const auto refuse = [this](std::string message) {
    return error_at(game_.line, std::move(message), {ReadFault::unsupported, "AB"});
  };
  const auto lead = std::ssize(stones_.a) - std::ssize(stones_.b);
  if (lead < 0 || lead > 1 || to_play_ == (lead == 0 ? "w" : "b")) {
    return refuse(fmt::format(
        "{} black and {} white stones are set up, which no game leads to: Black moves when they "
        "are as many, and White when Black has one more",
        stones_.a.size(), stones_.b.size()));
  }
  const auto rules = game_.rules_given(assumed_);
  if (!rules) return tl::unexpected(rules.error());
  // A stone that Renju forbids among the others may be allowed before them.
  BySide<std::vector<Cell>> stones = stones_;
  for (int attempts_left = 20;; --attempts_left) {
    Game game(rules->without_opening());
    const auto stuck = place_stones(game, stones);
    if (!stuck) {
      for (const Cell cell : game.moves()) moves.push_back({game_.line, sgf_point(cell), cell});
      return moves;
    }
    if (attempts_left == 0) {
      return refuse(fmt::format("the stone that is set up at [{}] fits into no game of {}",
                                sgf_point(*stuck), rules->name()));
    }
    std::vector<Cell>& own = stones[game.to_move()];
    const auto late = std::ranges::find(own, *stuck);
    std::rotate(own.begin(), late, late + 1);
  }
}

Parsed<void> SgfGame::set_size(std::string_view value) {
  const std::size_t colon = value.find(':');
  const auto width = to_int(trimmed(value.substr(0, colon)));
  const auto height =
      colon == std::string_view::npos ? width : to_int(trimmed(value.substr(colon + 1)));
  if (!width || !height) {
    return tl::unexpected(fmt::format("SZ is {}: write SZ[15] or SZ[15:10]", in_quotes(value)));
  }
  if (has_size_ && (game_.width != *width || game_.height != *height)) {
    return tl::unexpected(std::string("SZ gives the board a second size"));
  }
  has_size_ = true;
  game_.width = *width;
  game_.height = *height;
  return {};
}

// Gomocup's number, or any text. What the text does not say is left open.
Parsed<void> SgfGame::set_rule(std::string_view value) {
  const std::string text = ascii_lower(value);
  if (text.starts_with(own_rules_prefix)) {
    return Ruleset::parse(text.substr(own_rules_prefix.size())).map([this](const Ruleset& rules) {
      game_.named_rules = rules;
    });
  }
  const auto number = to_int(text);
  const auto variant = number ? from_gomocup_rule(*number) : variant_named_in(text, assumed_);
  if (number && !variant) {
    return failure(fmt::format(
        "RU is {}, {}: write 0 (freestyle), 1 (exactly five), 4 (Renju), or 8 or 9 (Caro)", *number,
        (*number & 2) != 0 ? "for continuous play" : "which names no rules"));
  }
  if (text.find("swap2") != text.npos) game_.opening = Rule::swap2;
  if (!variant) return {};
  if (game_.variant && game_.variant != variant) return failure("RU gives a second set of rules");
  game_.variant = variant;
  return {};
}

// As `to_sgf` writes it: the rule, and then the choices. Other programs name a pattern here.
void SgfGame::set_opening(std::string_view value) {
  std::istringstream words(ascii_lower(value));
  std::string first;
  std::string second;
  words >> first >> second;
  const auto rule = named<Rule>(rule_names, first);
  if (std::ranges::count(opening_rules, rule) == 0 || !(second.empty() || choice_named(second)))
    return;
  game_.opening = rule;
  game_.chosen = trimmed(value).substr(first.size());
}

}  // namespace inarow
