#include "server/core/game/game_session.hpp"

#include <utility>

namespace inarow::server {
namespace {

/// However many offers there are, they make one move.
bool is_between_offers(const Game& game) {
  return game.turn().step == Step::offer && !game.offers().empty();
}

}  // namespace

GameSession::GameSession(GameRow row, const Limits& limits, bool against_house)
    : limits_(limits),
      game_(row.replayed().value()),
      header_(std::move(row.header)),
      revision_(row.revision),
      clock_(header_.settings.clock, row.clocks),
      against_house_(against_house) {
  constexpr int usual_length = 16;
  times_.reserve(usual_length);
  for (const TimedMove& move : row.moves) times_.push_back(move.time);
  // Only a takeback makes the revision differ from the number of acts.
  if (revision_ != static_cast<Revision>(game_.acts())) unbroken_since_ = revision_;
}

Refusable<Act> GameSession::act_of(const v1::Move& move, int offer) const {
  if (move.choice() != v1::CHOICE_UNSPECIFIED) {
    const auto choice = wire::read(move.choice(), move.count(), wire::nth_of(move.offers(), offer));
    if (choice && !move.has_cell() && (choice->kind == ChoiceKind::offer || move.offers().empty()))
      return *choice;
  } else if (move.offers().empty()) {
    if (const auto cell = wire::read(move.cell(), game_)) return *cell;
    return refuse(v1::ERROR_CODE_BAD_REQUEST, "a move needs a row and a column");
  }
  return refuse(v1::ERROR_CODE_BAD_REQUEST,
                "a move is a cell, or else one of the opening's choices");
}

Refusable<> GameSession::check_turn(Side side, const v1::Move& move) const {
  if (side != game_.actor()) return refuse(v1::ERROR_CODE_NOT_YOUR_TURN, "it is not your turn");
  if (Revision{move.revision()} == revision_) return {};
  return refuse(v1::ERROR_CODE_STALE_REVISION, "the board has changed since you chose that move");
}

Refusable<> GameSession::check_offers(const v1::Move& move) const {
  Game trial = game_;
  for (int offer = 0; offer < move.offers_size(); ++offer) {
    const auto act = act_of(move, offer);
    if (!act) return tl::unexpected(act.error());
    if (const auto made = trial.act(*act); !made)
      return tl::unexpected(refusal_of(made.error(), *act, trial));
  }
  return {};
}

Refusable<> GameSession::play(const Act& act, Instant now) {
  const Side side = game_.actor();
  const bool charged = on_the_clock();
  const bool earns = earns_increment();
  if (const auto played = game_.act(act); !played)
    return tl::unexpected(refusal_of(played.error(), act, game_));
  revision_ = next(revision_);
  const Millis time = clock_.finish_turn(side, charged, now);
  if (earns) clock_.add_increment(side);
  if (std::holds_alternative<Cell>(act)) times_.push_back(time);
  follow_colours();
  return {};
}

bool GameSession::earns_increment() const { return on_the_clock() && !is_between_offers(game_); }

void GameSession::follow_colours() {
  if (std::exchange(header_.opener, game_.opener()) == game_.opener()) return;
  header_.seats.exchange();
  header_.series.wins.exchange();
  clock_.exchange();
  back_by_.exchange();
}

bool GameSession::is_resend(Side side, const v1::Move& move) const {
  const Revision revision{move.revision()};
  if (revision < unbroken_since_ || revision >= revision_) return false;
  const auto acts_since = static_cast<std::uint32_t>(revision_) - move.revision();
  const auto [act, by, step] = game_.history()[game_.acts() - acts_since];
  if (by != side) return false;
  const Cell* const played = std::get_if<Cell>(&act);
  if (played == nullptr) return act_of(move) == act;
  const v1::Cell& cell = move.cell();
  return cell.has_col() && cell.col() == played->col &&
         (cell.has_row() ? cell.row() == played->row : game_.rules().gravity());
}

void GameSession::take_back(Side asker, Instant now) {
  const bool per_move = header_.settings.clock.per_move > Millis::zero();
  clock_.cut_turn(game_.actor(), on_the_clock() && !per_move, now);
  const PlayerId player = header_.seats[asker].player;
  do {
    game_.undo_act();
    follow_colours();
    if (earns_increment()) clock_.return_increment(game_.actor());
  } while (header_.seats[game_.actor()].player != player || is_between_offers(game_));
  times_.resize(game_.plies());
  unbroken_since_ = revision_ = next(revision_);
}

void GameSession::finish(Ending ending, Instant now) {
  clock_.cut_turn(game_.actor(), on_the_clock(), now);
  ending_ = ending;
  back_by_ = {never, never};
}

void GameSession::start_turn(std::uint32_t serial, Millis lag, Instant now) {
  if (serial == turn_serial_ && !paused_ && !ending_) clock_.run(game_.actor(), lag, now);
}

void GameSession::resume_turn(Millis elapsed, Instant now) {
  clock_.carry_over(elapsed);
  clock_.run(game_.actor(), Millis::zero(), now);
}

void GameSession::leave(Side side, Millis grace, Instant now) {
  if (slow()) return;
  if (!away(side)) back_by_[side] = now + grace;
  if (away(other(side))) {
    paused_ = true;
    clock_.pause(now);
  }
}

bool GameSession::come_back(Side side) {
  if (!away(other(side))) paused_ = false;
  return std::exchange(back_by_[side], never) != never;
}

Millis GameSession::turn_limit() const {
  if (on_the_clock()) return clock_.remaining()[game_.actor()];
  const bool among_strangers = !header_.is_private && !against_house_;
  return among_strangers && is_first_move(header_, game_) ? limits_.first_move_time
                                                          : limits_.untimed_move_time;
}

Instant GameSession::grace_deadline() const {
  // With both away there is nobody to award the game to, so it waits for whoever has longer.
  return away(Side::a) && away(Side::b) ? std::max(back_by_.a, back_by_.b)
                                        : std::min(back_by_.a, back_by_.b);
}

Instant GameSession::next_deadline() const {
  if (ending_) return never;
  if (expelled_.a || expelled_.b) return {};
  const Millis margin = header_.tournament ? limits_.move_margin : Millis::zero();
  return std::min(clock_.reaches(turn_limit() + margin), grace_deadline());
}

Ending GameSession::forfeit(Side loser, EndCause cause) const {
  if (!has_moved(loser) && !header_.tournament) return {Result::voided, Reason::aborted, cause};
  if (cause == EndCause::no_move && on_the_clock()) return {win_for(other(loser)), Reason::timeout};
  return {win_for(other(loser)), Reason::abandoned, cause};
}

std::optional<Ending> GameSession::overdue(Instant now) const {
  const Instant deadline = next_deadline();
  if (now < deadline) return std::nullopt;
  if (expelled_.a && expelled_.b)
    return Ending{Result::voided, Reason::aborted, EndCause::by_operator};
  if (expelled_.a || expelled_.b)
    return forfeit(expelled_.a ? Side::a : Side::b, EndCause::by_operator);
  if (deadline != grace_deadline()) return forfeit(game_.actor(), EndCause::no_move);
  if (away(Side::a) && away(Side::b))
    return Ending{Result::voided, Reason::abandoned, EndCause::left};
  return forfeit(away(Side::a) ? Side::a : Side::b, EndCause::left);
}

v1::Timing GameSession::timing(Instant now) const {
  const bool counting = !ending_ && !game_.over() && !paused_;
  BySide<Millis> left = clock_.remaining();
  if (on_the_clock()) left[game_.actor()] -= clock_.elapsed(now);
  v1::Timing timing;
  timing.set_a_ms(wire::write(left.a));
  timing.set_b_ms(wire::write(left.b));
  timing.set_running(counting && on_the_clock());
  if (counting && !on_the_clock()) {
    timing.set_move_limit_ms(wire::write(turn_limit() - clock_.elapsed(now)));
  }
  if (away(Side::a)) timing.set_a_grace_ms(wire::write(between(now, back_by_.a)));
  if (away(Side::b)) timing.set_b_grace_ms(wire::write(between(now, back_by_.b)));
  return timing;
}

GameRow GameSession::row() const {
  GameRow row{header_, revision_, {}, clock_.remaining(), game_.chosen()};
  row.moves.reserve(times_.size());
  for (std::size_t ply = 0; ply < times_.size(); ++ply) {
    row.moves.push_back({game_.moves()[ply], times_[ply]});
  }
  return row;
}

}  // namespace inarow::server
