#include "server/core/house/house_link.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

constexpr Millis answer_time = std::chrono::minutes{1};

/// A full board takes less.
constexpr std::size_t most_study_bytes = 3000;

/// The position about which a question asks for advice, if it does.
const v1::Position* advised_on(const v1::Study& study) {
  if (study.has_lines()) return &study.lines().position();
  if (study.has_attempt()) return &study.attempt().position();
  return study.has_missed_wins() ? &study.missed_wins().game() : nullptr;
}

/// The cells of `moves`, up to the first that is not on the board.
template <class Moves, class CellOf = std::identity>
std::vector<Cell> cells_of(const Moves& moves, const Ruleset& rules, CellOf cell_of = {}) {
  std::vector<Cell> cells;
  std::array<int, Ruleset::max_side> heights{};
  for (const auto& move : moves) {
    const v1::Cell& written = std::invoke(cell_of, move);
    Cell cell{written.row(), written.col()};
    if (cell.col < 0 || cell.col >= rules.width() || std::ssize(cells) == rules.cells()) break;
    // With gravity a move may leave its row out.
    if (rules.gravity()) cell.row = rules.height() - ++heights.at(cell.col);
    if (!rules.contains(cell)) break;
    cells.push_back(cell);
  }
  return cells;
}

Refusal house_absent() {
  return {v1::ERROR_CODE_HOUSE_ABSENT, "the computer is not on this server just now"};
}

Refusal house_busy() {
  return {v1::ERROR_CODE_HOUSE_BUSY,
          "the computer is busy: try again in a moment",
          {},
          std::chrono::seconds{5}};
}

}  // namespace

void HouseLink::on_arrived(const Connection& connection, const std::string& level) {
  seats_[connection.id] = level;
}

void HouseLink::on_left(ConnectionId id, Instant now) {
  const bool was_house = seats_.erase(id) > 0;
  std::vector<std::uint64_t> ended;
  for (const auto& [number, question] : open_) {
    if (question.asker == id || question.put_to == id || (was_house && seats_.empty())) {
      ended.push_back(number);
    }
  }
  for (const std::uint64_t number : ended) give_up(number, house_absent());
  close_file(id);
  while (was_house && files_.size() > 0) close_file(files_.idlest());
  if (!ended.empty()) put_questions(now);
}

void HouseLink::describe(v1::Lobby& lobby) {
  for (const auto& [id, level] : seats_) {
    v1::Lobby::Level& entry = *lobby.add_house();
    entry.set_level(level);
    entry.set_name(roster_.find(id)->account->name());
  }
}

bool HouseLink::is_in_play(const v1::Game& game) const {
  const Ruleset rules = wire::read(game.settings().ruleset()).value();
  return games_.tables.positions().contain(rules,
                                           cells_of(game.moves(), rules, &v1::PlayedMove::cell));
}

Refusable<> HouseLink::hint(const Connection& from, std::uint32_t request, const GameId& id,
                            Instant now) {
  const Table* const table = games_.tables.find(id);
  if (table == nullptr ||
      objection_to(GameAction::hint, table->situation(), table->side_of(from.account))) {
    return tl::unexpected(refusal_of(Objection::no_hints));
  }
  v1::Question question;
  *question.mutable_hint() = games_.audience.snapshot(*table, nullptr, now);
  if (is_in_play(question.hint())) return advice_withheld();
  return ask(from, request, std::move(question), Queue::brief, now);
}

Refusable<> HouseLink::review(const Connection& from, std::uint32_t request, v1::Game game,
                              Instant now) {
  if (!game.has_ending()) return tl::unexpected(refusal_of(Objection::review_too_early));
  if (is_in_play(game)) return advice_withheld();
  v1::Question question;
  *question.mutable_review() = std::move(game);
  return ask(from, request, std::move(question), Queue::review, now);
}

Refusable<> HouseLink::drill(const Connection& from, std::uint32_t request, const v1::Drill& drill,
                             Instant now) {
  v1::Question question;
  v1::Drill& known = *question.mutable_drill();
  known.set_index(drill.index());
  known.set_hint(drill.hint());
  for (const v1::Cell& written : drill.moves()) {
    const auto cell = wire::read(written);
    if (!cell || known.moves_size() == Ruleset().cells()) {
      return bad_request("those are not the moves of a drill");
    }
    *known.add_moves() = wire::write(*cell);
  }
  return ask(from, request, std::move(question), Queue::instant, now);
}

Refusable<> HouseLink::study(const Connection& from, std::uint32_t request, const v1::Study& study,
                             Instant now) {
  if (study.has_close()) {
    close_file(from.id);
    put_questions(now);
    v1::ServerMessage& reply = effects_.send(from.id);
    reply.set_request_id(request);
    reply.mutable_analysis();
    return {};
  }
  const bool is_file = is_about_files(study);
  if (!is_file && study.ByteSizeLong() > most_study_bytes) {
    return bad_request("that is more than any position takes", {.cause = v1::CAUSE_TOO_LARGE});
  }
  v1::Question question;
  Queue queue = is_file ? Queue::files : Queue::instant;
  if (const v1::Position* const position = advised_on(study)) {
    const auto rules = wire::read(position->ruleset());
    if (!rules) return tl::unexpected(rules.error());
    auto moves = position->moves();
    if (study.has_attempt()) *moves.Add() = study.attempt().cell();
    question.set_in_play(games_.tables.positions().contain(*rules, cells_of(moves, *rules)));
    // Or else anybody could spoil a puzzle for all, by leaving a slow game in its position.
    if (question.in_play() && !study.attempt().to_win()) return advice_withheld();
    queue = study.has_lines() ? Queue::lines : Queue::brief;
  }
  *question.mutable_study() = study;
  return ask(from, request, std::move(question), queue, now);
}

Refusable<> HouseLink::ask(const Connection& from, std::uint32_t request, v1::Question question,
                           Queue queue, Instant now) {
  if (seats_.empty()) return tl::unexpected(house_absent());
  int own = 0;
  std::optional<std::uint64_t> replaced;
  for (const auto& [id, open] : open_) {
    if (open.queue != queue || open.asker != from.id) continue;
    if (queue == Queue::lines) replaced = id;
    ++own;
  }
  if (own >= (queue == Queue::instant ? 8 : 2)) return tl::unexpected(house_busy());
  const Demand demand = Demand().add(queue == Queue::files ? Held::files : Held::questions);
  const std::string& holder = holder_of(from.origin);
  if (replaced) {
    give_up(*replaced, {v1::ERROR_CODE_SUPERSEDED, "you have asked about another position"});
  } else if (auto room = quotas_.check(holder, demand); !room) {
    return room;
  }
  question.set_id(++last_id_);
  if (queue == Queue::files) {
    const auto file = files_.admit(from.id, holder, question.study(), last_id_, now);
    if (!file) return tl::unexpected(file.error());
    question.set_file(*file);
  }
  open_.emplace(last_id_,
                Open{queue, from.id, from.origin.address, request, now + answer_time,
                     quotas_.claim(holder, demand), question.in_play(), std::move(question)});
  put_questions(now);
  return {};
}

void HouseLink::put_questions(Instant now) {
  // An address's questions are put oldest first, so the one that it has there is met first.
  std::set<std::pair<Queue, std::string_view>> served;
  for (auto& [id, open] : open_) {
    // One that would be cut off half-way must not keep the later ones from their answers.
    if (open.waiting && open.deadline - now < answer_time / 4) continue;
    if (!served.emplace(open.queue, open.address).second || !open.waiting) continue;
    open.put_to = seats_.begin()->first;
    *effects_.send(open.put_to).mutable_question() = *std::exchange(open.waiting, std::nullopt);
  }
}

void HouseLink::give_up(std::uint64_t id, const Refusal& cause) {
  if (const ConnectionId house = open_.at(id).put_to; seats_.contains(house)) {
    effects_.send(house).mutable_question()->set_replaces(id);
  }
  *reply_to(id).mutable_error() = wire::write(cause);
}

void HouseLink::close_file(ConnectionId asker) {
  const auto file = files_.close(asker);
  if (!file) return;
  for (auto next = open_.begin(); next != open_.end();) {
    const auto& [id, open] = *next++;
    if (open.asker == asker && open.queue == Queue::files) give_up(id, file_not_open());
  }
  if (!seats_.empty()) effects_.send(seats_.begin()->first).mutable_question()->set_drops(*file);
}

Refusable<> HouseLink::answer(const Connection& from, const v1::AnswerQuestion& answer,
                              Instant now) {
  const auto open = open_.find(answer.id());
  // It may have been replaced while the answer was on its way.
  if (open == open_.end() && seats_.contains(from.id)) return {};
  if (open == open_.end() || open->second.put_to != from.id) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "that question is not open to you");
  }
  if (answer.has_analysis()) {
    *reply_to(answer.id()).mutable_analysis() = answer.analysis();
  } else if (open->second.in_play) {
    *reply_to(answer.id()).mutable_error() = wire::write(advice_withheld().value());
  } else if (answer.details().code() == v1::ERROR_CODE_SUPERSEDED) {
    *reply_to(answer.id()).mutable_error() = wire::write(file_not_open());
  } else {
    v1::Error& error = *reply_to(answer.id()).mutable_error() = answer.details();
    error.set_code(v1::ERROR_CODE_BAD_REQUEST);
    error.set_reason(answer.refusal().empty() ? "the computer cannot analyse that"
                                              : printable(answer.refusal()));
  }
  put_questions(now);
  return {};
}

void HouseLink::expire(Instant now) {
  if (next_deadline() > now) return;
  while (answer_due() <= now) {
    const auto& [id, open] = *open_.begin();
    const ConnectionId loses_file = open.queue == Queue::files ? open.asker : ConnectionId::none;
    give_up(id, house_busy());
    // The house may never have heard of what it claimed for, and still keep a larger file.
    close_file(loses_file);
  }
  while (files_.next_deadline() <= now) close_file(files_.idlest());
  put_questions(now);
}

v1::ServerMessage& HouseLink::reply_to(std::uint64_t id) {
  const Open question = std::move(open_.extract(id).mapped());
  v1::ServerMessage& reply = effects_.send(question.asker);
  reply.set_request_id(question.request);
  return reply;
}

}  // namespace inarow::server
