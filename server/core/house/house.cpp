#include "server/core/house/house.hpp"

#include <algorithm>
#include <array>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

constexpr Millis answer_time = std::chrono::minutes{1};

/// By queue: as many as the house answers in well under that time. One address may have half.
constexpr std::array most_open{128, 24, 8, 8, 4};
/// A full board takes less. With this, all the open questions fit the queue of a connection.
constexpr std::size_t most_study_bytes = 3000;

/// The position about which a question asks for advice, if it does.
const v1::Position* advised_on(const v1::Study& study) {
  if (study.has_lines()) return &study.lines().position();
  if (study.has_attempt()) return &study.attempt().position();
  return study.has_missed_wins() ? &study.missed_wins().game() : nullptr;
}

Refusal house_absent() {
  return {v1::ERROR_CODE_HOUSE_ABSENT, "the computer is not on this server just now"};
}

Refusal house_busy() {
  return {v1::ERROR_CODE_HOUSE_BUSY, "the computer is busy: try again in a moment",
          std::chrono::seconds{5}};
}

}  // namespace

void House::on_arrived(const Connection& connection, const std::string& level) {
  seats_[connection.id] = level;
}

void House::on_left(ConnectionId id) {
  if (seats_.erase(id) == 0) return;
  for (const auto& [number, question] : std::map(open_)) {
    if (question.put_to == id) *reply_to(number).mutable_error() = wire::write(house_absent());
  }
}

void House::describe(v1::Lobby& lobby) {
  for (const auto& [id, level] : seats_) {
    v1::Lobby::Level& entry = *lobby.add_house();
    entry.set_level(level);
    entry.set_name(roster_.find(id)->account->name());
  }
}

/// A casual game against the house, in which advice wrongs nobody.
bool House::is_friendly(const Table& table) const {
  return !table.session.header().settings.rated && std::ranges::any_of(both_sides, [&](Side side) {
    return roster_.account(table.player(side)).is_house();
  });
}

bool House::could_cheat(const Connection& from, const Ruleset& rules) const {
  return from.account != nullptr &&
         std::ranges::any_of(from.account->live_games, [&](const GameId& own) {
           const Table& table = *tables_.find(own);
           return table.rules().without_opening() == rules.without_opening() && !is_friendly(table);
         });
}

Refusable<> House::hint(const Connection& from, std::uint32_t request, const GameId& id,
                        Instant now) {
  const Table* const table = tables_.find(id);
  if (table == nullptr || table->ending || !is_friendly(*table) ||
      table->side_of(from.account) != table->session.game().actor()) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "hints are for your own turn in a casual game against the computer");
  }
  if (could_cheat(from, table->rules())) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "there are no hints while you have another game of this kind in play");
  }
  v1::Question question;
  *question.mutable_hint() = tables_.snapshot(*table, nullptr, now);
  return ask(from, request, std::move(question), Queue::brief, now);
}

Refusable<> House::review(const Connection& from, std::uint32_t request, v1::Game game,
                          Instant now) {
  if (!game.has_ending()) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "a game can be reviewed once it is over");
  }
  v1::Question question;
  *question.mutable_review() = std::move(game);
  return ask(from, request, std::move(question), Queue::review, now);
}

Refusable<> House::drill(const Connection& from, std::uint32_t request, const v1::Drill& drill,
                         Instant now) {
  v1::Question question;
  v1::Drill& known = *question.mutable_drill();
  known.set_index(drill.index());
  known.set_hint(drill.hint());
  for (const v1::Cell& written : drill.moves()) {
    const auto cell = wire::read(written);
    if (!cell || known.moves_size() == Ruleset().cells()) {
      return refuse(v1::ERROR_CODE_BAD_REQUEST, "those are not the moves of a drill");
    }
    *known.add_moves() = wire::write(*cell);
  }
  return ask(from, request, std::move(question), Queue::instant, now);
}

Refusable<> House::study(const Connection& from, std::uint32_t request, const v1::Study& study,
                         Instant now) {
  const bool is_file = study.has_read() || study.has_write();
  if (!is_file && study.ByteSizeLong() > most_study_bytes) {
    return refuse(v1::ERROR_CODE_BAD_REQUEST, "that is more than any position takes");
  }
  Queue queue = is_file ? Queue::file : Queue::instant;
  if (const v1::Position* const position = advised_on(study)) {
    const auto rules = wire::read(position->ruleset());
    if (!rules) return tl::unexpected(rules.error());
    if (could_cheat(from, *rules)) {
      return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                    "there is no analysis while you have a game of this kind in play");
    }
    queue = study.has_lines() ? Queue::lines : Queue::brief;
  }
  v1::Question question;
  *question.mutable_study() = study;
  return ask(from, request, std::move(question), queue, now);
}

Refusable<> House::ask(const Connection& from, std::uint32_t request, v1::Question question,
                       Queue queue, Instant now) {
  if (seats_.empty()) return tl::unexpected(house_absent());
  int in_all = 0;
  int from_there = 0;
  int own = 0;
  for (const auto& [id, open] : open_) {
    if (open.queue != queue) continue;
    if (queue == Queue::lines && open.asker == from.id) {
      question.set_replaces(id);
      continue;
    }
    ++in_all;
    from_there += open.address == from.origin.address ? 1 : 0;
    own += open.asker == from.id ? 1 : 0;
  }
  const int most = most_open.at(static_cast<std::size_t>(queue));
  const int most_own = queue == Queue::instant ? 8 : 2;
  if (in_all >= most || own >= most_own || (from_there >= most / 2 && !from.origin.trusted)) {
    return tl::unexpected(house_busy());
  }
  if (question.replaces() != 0) {
    *reply_to(question.replaces()).mutable_error() =
        wire::write(Refusal{v1::ERROR_CODE_SUPERSEDED, "you have asked about another position"});
  }
  const ConnectionId house = seats_.begin()->first;
  question.set_id(++last_id_);
  open_.emplace(last_id_,
                Open{queue, from.id, from.origin.address, request, house, now + answer_time});
  *effects_.send(house).mutable_question() = std::move(question);
  return {};
}

Refusable<> House::answer(const Connection& from, const v1::AnswerQuestion& answer) {
  const auto open = open_.find(answer.id());
  // It may have been replaced while the answer was on its way.
  if (open == open_.end() && seats_.contains(from.id)) return {};
  if (open == open_.end() || open->second.put_to != from.id) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "that question is not open to you");
  }
  if (answer.has_analysis()) {
    *reply_to(answer.id()).mutable_analysis() = answer.analysis();
  } else {
    *reply_to(answer.id()).mutable_error() = wire::write(Refusal{
        v1::ERROR_CODE_BAD_REQUEST, answer.refusal().empty() ? "the computer cannot analyse that"
                                                             : printable(answer.refusal())});
  }
  return {};
}

void House::expire(Instant now) {
  while (next_deadline() <= now) {
    *reply_to(open_.begin()->first).mutable_error() = wire::write(house_busy());
  }
}

v1::ServerMessage& House::reply_to(std::uint64_t id) {
  const Open question = std::move(open_.extract(id).mapped());
  v1::ServerMessage& reply = effects_.send(question.asker);
  reply.set_request_id(question.request);
  return reply;
}

}  // namespace inarow::server
