#include "common/rules/game.hpp"

#include <algorithm>

namespace inarow {
namespace {

constexpr std::array by_foul{IllegalMove::overline, IllegalMove::double_four,
                             IllegalMove::double_three};

}  // namespace

std::string_view to_string(Verdict verdict) {
  switch (verdict) {
    case Verdict::a_wins: return "A";
    case Verdict::b_wins: return "B";
    case Verdict::draw: return "Draw";
    case Verdict::pending: break;
  }
  return "Pending";
}

std::string_view to_string(Foul foul) {
  constexpr std::array<std::string_view, 3> names{"an overline", "a double four", "a double three"};
  return names[static_cast<std::size_t>(foul)];
}

std::optional<IllegalMove> Game::check(Cell cell) const {
  if (const auto cause = check_board(cell)) return cause;
  return opening_.is_over() ? std::nullopt : opening_.check(cell, rules_);
}

std::optional<IllegalMove> Game::check(const OpeningChoice& choice) const {
  if (over()) return IllegalMove::game_over;
  if (const auto cause = opening_.check(choice, rules_)) return cause;
  return choice.kind == ChoiceKind::offer ? check_board(choice.cell) : std::nullopt;
}

std::optional<IllegalMove> Game::check_board(Cell cell) const {
  if (over()) return IllegalMove::game_over;
  if (!rules_.contains(cell)) return IllegalMove::off_board;
  if (rules_.gravity() && at({0, cell.col})) return IllegalMove::column_full;
  if (at(cell)) return IllegalMove::occupied;
  if (rules_.gravity() && cell != landing(cell.col)) return IllegalMove::floating;
  if (is_restricted()) {
    if (const auto foul = renju_board().foul_at(cell)) return by_foul[static_cast<int>(*foul)];
  }
  return std::nullopt;
}

tl::expected<Verdict, IllegalMove> Game::play(Cell cell) {
  if (const auto cause = check(cell)) return tl::unexpected(*cause);
  if (!opening_.is_over()) opening_.add(cell);
  return place_and_judge(cell);
}

tl::expected<Verdict, IllegalMove> Game::set_stone(Cell cell) {
  const auto played = play(cell);
  if (played || !breaks_the_opening(played.error()) || !opening_.may_skip_choices()) return played;
  opening_.skip_choices(cell);
  return place_and_judge(cell);
}

Verdict Game::place_and_judge(Cell cell) {
  const Side mover = to_move();
  place(cell);
  if (board_.has_line(mover)) {
    verdict_ = mover == Side::a ? Verdict::a_wins : Verdict::b_wins;
  } else if (!has_legal_move()) {
    verdict_ = Verdict::draw;
  }
  return verdict_;
}

void Game::place(Cell cell) {
  board_.toggle(to_move(), cell);
  // Most games are short, and would otherwise allocate five times.
  if (moves_.empty()) moves_.reserve(16);
  moves_.push_back(cell);
}

tl::expected<Verdict, IllegalMove> Game::act(const Act& act) {
  if (const Cell* const cell = std::get_if<Cell>(&act)) return play(*cell);
  if (const auto cause = check(std::get<OpeningChoice>(act))) return tl::unexpected(*cause);
  opening_.add(act);
  return verdict_;
}

tl::expected<Verdict, IllegalMove> Game::play_as_recorded(Cell cell) {
  const auto played = set_stone(cell);
  if (played || std::ranges::count(by_foul, played.error()) == 0) return played;
  // No opening lasts until X has the stones for a foul.
  place(cell);
  return verdict_ = Verdict::b_wins;
}

void Game::undo_choices() {
  while (ends_with_choice()) opening_.undo();
}

void Game::undo_act() { ends_with_choice() ? opening_.undo() : undo(); }

void Game::undo() {
  undo_choices();
  if (opening_.stones() == plies()) opening_.undo();
  board_.toggle(other(to_move()), moves_.back());
  moves_.pop_back();
  verdict_ = Verdict::pending;
}

Cell Game::landing(int col) const {
  Cell cell{0, col};
  while (rules_.contains({cell.row + 1, col}) && !at({cell.row + 1, col})) ++cell.row;
  return cell;
}

std::vector<Cell> Game::legal_moves() const {
  std::vector<Cell> cells;
  if (over()) return cells;
  const int rows = rules_.gravity() ? 1 : rules_.height();
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < rules_.width(); ++col) {
      if (!at({row, col})) cells.push_back(rules_.gravity() ? landing(col) : Cell{row, col});
    }
  }
  for (const auto& [cell, foul] : forbidden_cells()) std::erase(cells, cell);
  if (!opening_.is_over())
    std::erase_if(cells, [this](Cell cell) { return opening_.check(cell, rules_).has_value(); });
  return cells;
}

std::vector<OpeningChoice> Game::choices() const {
  std::vector<OpeningChoice> all;
  const Turn now = turn();
  for (const ChoiceKind kind : now.choices) {
    if (kind == ChoiceKind::count) {
      for (int n = 1; n <= now.most_offers; ++n) all.push_back(OpeningChoice::count_of(n));
    } else if (kind == ChoiceKind::offer) {
      for (const Cell cell : stones_of(*this).legal_moves()) {
        if (!offer_like(cell)) all.push_back(OpeningChoice::offer_of(cell));
      }
    } else {
      all.emplace_back(kind);
    }
  }
  return all;
}

RenjuBoard Game::renju_board() const {
  RenjuBoard board(rules_);
  for (int ply = 0; const Cell cell : moves_) board.toggle(side_after(ply++), cell);
  return board;
}

std::map<Cell, Foul> Game::forbidden_cells() const {
  std::map<Cell, Foul> fouls;
  if (over() || !is_restricted()) return fouls;
  RenjuBoard board = renju_board();
  for (int row = 0; row < rules_.height(); ++row) {
    for (int col = 0; col < rules_.width(); ++col) {
      if (at({row, col})) continue;
      if (const auto foul = board.foul_at({row, col})) fouls[{row, col}] = *foul;
    }
  }
  return fouls;
}

bool Game::has_legal_move() const {
  if (!is_restricted()) return plies() < rules_.cells();
  RenjuBoard board = renju_board();
  for (int row = 0; row < rules_.height(); ++row) {
    for (int col = 0; col < rules_.width(); ++col) {
      if (!at({row, col}) && !board.foul_at({row, col})) return true;
    }
  }
  return false;
}

std::vector<Cell> Game::winning_cells() const {
  if (!over()) return {};
  return board_.line_cells(verdict_ == Verdict::a_wins ? Side::a : Side::b);
}

std::optional<Ending> Game::ending() const {
  if (!over()) return std::nullopt;
  if (verdict_ == Verdict::draw) {
    return Ending{Result::draw, Reason::full,
                  plies() < rules_.cells() ? EndCause::no_legal_move : EndCause::none};
  }
  const Side winner = verdict_ == Verdict::a_wins ? Side::a : Side::b;
  return Ending{win_for(winner), winner == to_move() ? Reason::illegal : Reason::line};
}

Game Game::up_to(int count) const {
  Game earlier = *this;
  while (earlier.plies() > count) earlier.undo();
  earlier.undo_choices();
  return earlier;
}

std::optional<Game> Game::with_chosen(std::span<const OpeningChoice> chosen) const {
  Game opening(rules_);
  while (opening.in_opening()) {
    const Turn now = opening.turn();
    if (!chosen.empty() && now.allows(chosen.front().kind)) {
      if (!opening.act(chosen.front())) return std::nullopt;
      chosen = chosen.subspan(1);
      continue;
    }
    if (!chosen.empty() && chosen.front() == ChoiceKind::stay && now.step == Step::choose)
      chosen = chosen.subspan(1);
    if (opening.plies() == plies()) break;
    if (!opening.set_stone(moves_[opening.plies()])) return std::nullopt;
  }
  if (!chosen.empty()) return std::nullopt;
  Game game = *this;
  game.opening_ = std::move(opening.opening_);
  return game;
}

Turn Game::turn() const {
  Turn turn = opening_.turn(plies());
  if (over()) turn.choices = {};
  return turn;
}

Side Game::placer(int ply) const {
  if (ply >= opening_.stones()) return side_after(ply);
  std::vector<Deed> stones = opening_.deeds();
  std::erase_if(stones, [](const Deed& deed) { return !std::holds_alternative<Cell>(deed.act); });
  return stones[ply].by;
}

std::vector<Deed> Game::history() const {
  std::vector<Deed> deeds = opening_.deeds();
  deeds.reserve(acts());
  for (int ply = opening_.stones(); ply < plies(); ++ply)
    deeds.push_back({moves_[ply], side_after(ply)});
  return deeds;
}

bool Game::has_acted(Side side, int set_plies) const {
  const int first = std::max(opening_.stones(), set_plies);
  return first + (side_after(first) == side ? 0 : 1) < plies() ||
         opening_.has_acted(side, set_plies);
}

Game stones_of(const Game& game) {
  Game plain(game.rules().without_opening());
  for (const Cell cell : game.moves()) plain.play_as_recorded(cell).value();
  return plain;
}

std::optional<Game> replayed(const Ruleset& rules, std::span<const Cell> stones,
                             std::span<const OpeningChoice> chosen) {
  Game game(rules);
  for (const Cell cell : stones) {
    if (!game.set_stone(cell)) return std::nullopt;
  }
  return chosen.empty() ? std::optional(std::move(game)) : game.with_chosen(chosen);
}

}  // namespace inarow
