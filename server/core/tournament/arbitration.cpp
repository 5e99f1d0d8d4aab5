#include "server/core/tournament/arbitration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/text/unicode.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/model/user_text.hpp"

namespace inarow::server {
namespace {

constexpr int most_rulings = 250;
constexpr std::size_t most_note_characters = 100;

auto not_now(std::string reason, RefusalDetails details) {
  return refuse(v1::ERROR_CODE_NOT_ALLOWED, std::move(reason), std::move(details));
}

auto not_entered(const Account& player) {
  return refuse(v1::ERROR_CODE_NO_SUCH_PLAYER, player.name() + " is not in that tournament",
                {.name = player.name()});
}

}  // namespace

Arbitration::Arbitration(const CorePart& core, const Tournament& tournament,
                         std::optional<RuledGame> game)
    : CorePart(core),
      live_(&tournament),
      row_(tournament.row()),
      rulings_(tournament.rulings()),
      round_(tournament.progress().round),
      game_(std::move(game)) {}

Arbitration::Arbitration(const CorePart& core, const Precedents& precedents)
    : CorePart(core),
      row_(*precedents.tournament),
      rulings_(precedents.rulings),
      round_(precedents.round),
      game_(precedents.game) {}

Refusable<std::optional<RulingRow>> Arbitration::allow(const Connection& from,
                                                       const v1::Ruling& asked, Instant now) {
  const PlayerId by = from.account->id();
  if (row_.organiser != by && !rulings_.arbiters().contains(by)) return not_an_arbiter();
  if (count_characters(asked.note()) > most_note_characters) {
    return bad_request(fmt::format("a note may have {} characters", most_note_characters),
                       {.cause = v1::CAUSE_TEXT_LENGTH, .most = most_note_characters});
  }
  ruling_ = {row_.id, asked.kind(), by, environment_.unix_ms(),
             user_text(asked.note(), most_note_characters)};
  const auto is_a_change = weigh(asked);
  if (!is_a_change) return tl::unexpected(is_a_change.error());
  if (!*is_a_change) return std::nullopt;
  const std::string& address = holder_of(from.origin);
  // These three are bounded by what they undo, and must not be kept from undoing it.
  if (asked.kind() != v1::Ruling::KIND_RESUME && asked.kind() != v1::Ruling::KIND_REMOVE &&
      asked.kind() != v1::Ruling::KIND_DISMISS) {
    if (rulings_.size() >= most_rulings) {
      return not_now(fmt::format("a tournament may have {} rulings", most_rulings),
                     {.cause = v1::CAUSE_TOO_MANY_RULINGS, .most = most_rulings});
    }
    if (auto paid = quotas_.check(address, Spent::kilobytes, now); !paid)
      return tl::unexpected(paid.error());
  }
  quotas_.spend(address, Spent::kilobytes,
                stored_size::ruling + static_cast<double>(ruling_.note.size()) / 1000, now);
  return ruling_;
}

Refusable<bool> Arbitration::weigh(const v1::Ruling& asked) {
  if (live_ == nullptr && asked.kind() != v1::Ruling::KIND_RESULT) {
    return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT,
                  "that tournament is over, so only what a game counts as can still be changed",
                  {.cause = v1::CAUSE_TOURNAMENT_OVER});
  }
  switch (asked.kind()) {
    case v1::Ruling::KIND_PAUSE: return !row_.paused;
    case v1::Ruling::KIND_RESUME: return row_.paused;
    case v1::Ruling::KIND_BREAK:
      if (row_.plan.format() == v1::FORMAT_ROUND_ROBIN && round_ > 0 && row_.plan.rounds() == 0)
        return not_in_this_format(
            "this round robin is being played all at once, and has no rounds");
      ruling_.break_time = Millis{asked.break_ms()};
      return check_break(row_.plan, ruling_.break_time).map([&] {
        return asked.break_ms() != row_.plan.break_ms();
      });
    case v1::Ruling::KIND_REPLAY:
    case v1::Ruling::KIND_RESULT: return weigh_game(asked);
    case v1::Ruling::KIND_ADMIT:
    case v1::Ruling::KIND_HALF_BYE:
    case v1::Ruling::KIND_APPOINT:
    case v1::Ruling::KIND_DISMISS:
    case v1::Ruling::KIND_REMOVE:
      return roster_.player_called(asked.name()).and_then([&](const Account* player) {
        return weigh_player(*player, asked);
      });
    default: return bad_request("this server knows no such ruling");
  }
}

Refusable<bool> Arbitration::weigh_game(const v1::Ruling& asked) {
  const bool is_replay = asked.kind() == v1::Ruling::KIND_REPLAY;
  if (is_ladder(row_.plan) || row_.plan.has_sprt())
    return not_in_this_format("a ladder and an SPRT measure the games as they were played");
  if (is_replay && is_arena(row_.plan))
    return not_in_this_format("an arena replays no game. Have it count as void instead");
  if (!game_) {
    const Table* const table = games_.tables.find(asked.game_id());
    if (table != nullptr && !table->ending)
      return not_now("that game is still being played", {.cause = v1::CAUSE_NOT_OVER});
    return refuse(
        v1::ERROR_CODE_NO_SUCH_GAME,
        "no game that counts in that tournament has the id " + in_quotes(asked.game_id()));
  }
  if (!is_replay && (asked.result() < v1::RESULT_A || asked.result() > v1::RESULT_VOID))
    return bad_request("a game counts as A, B, Draw or Void");
  if (rulings_.replay(game_->slot)) {
    if (is_replay) return false;
    return not_now("that game counts no more, since it is replayed. Rule on the replay instead",
                   {.cause = v1::CAUSE_NOT_OVER});
  }
  ruling_.game = game_;
  ruling_.round = game_->round;
  if (!is_replay) ruling_.result = static_cast<Result>(asked.result() - v1::RESULT_A);
  const auto as_seated = [this](Result result) {
    return game_->opener == Side::a ? result : exchanged(result);
  };
  if (!is_replay &&
      rulings_.counted(game_->slot, as_seated(game_->result)) == as_seated(ruling_.result)) {
    return false;
  }
  if (row_.plan.format() == v1::FORMAT_KNOCKOUT && game_->round < round_) {
    return not_now(fmt::format("round {} of the knock-out has been paired, so round {} stands",
                               round_, game_->round),
                   {.cause = v1::CAUSE_OVERTAKEN});
  }
  return true;
}

Refusable<bool> Arbitration::weigh_player(const Account& player, const v1::Ruling& asked) {
  ruling_.subject = player.id();
  if (asked.kind() == v1::Ruling::KIND_ADMIT) return weigh_admission(player);
  if (asked.kind() == v1::Ruling::KIND_HALF_BYE) return weigh_half_bye(player, asked.round());
  if (asked.kind() == v1::Ruling::KIND_REMOVE) {
    if (live_->is_removed(player.id())) return false;
    if (live_->has_entrant(player.id()) ||
        live_->attendees().of(player.id()) != v1::ATTENDANCE_UNSPECIFIED) {
      return true;
    }
    return not_entered(player);
  }
  if (row_.organiser != ruling_.by)
    return refuse(v1::ERROR_CODE_NOT_ORGANISER, "only the organiser can choose the arbiters");
  return player.id() != ruling_.by &&
         rulings_.arbiters().contains(player.id()) != (asked.kind() == v1::Ruling::KIND_APPOINT);
}

Refusable<bool> Arbitration::weigh_admission(const Account& player) {
  if (live_->is_removed(player.id())) {
    return not_now(player.name() + " has been removed from that tournament for good",
                   {.cause = v1::CAUSE_REMOVED, .name = player.name()});
  }
  if (live_->has_entrant(player.id()) || rulings_.admit(player.id())) return false;
  if (!live_->is_open() && row_.plan.format() != v1::FORMAT_SWISS && !is_arena(row_.plan))
    return not_in_this_format("only a Swiss and an arena can take a late entrant");
  return check_entrants(row_.plan, live_->progress().entrants + 1, limits_).map([] {
    return true;
  });
}

Refusable<bool> Arbitration::weigh_half_bye(const Account& player, std::uint32_t round) {
  if (row_.plan.format() != v1::FORMAT_SWISS)
    return not_in_this_format("only a Swiss has half-point byes");
  if (!live_->has_entrant(player.id()) || live_->is_removed(player.id()))
    return not_entered(player);
  const RefusalDetails details{.cause = v1::CAUSE_NO_BYE, .name = player.name()};
  const std::int64_t wanted = round == 0 ? round_ + 1 : std::int64_t{round};
  if (const int rounds = rounds_of(row_.plan, live_->progress().entrants); wanted > rounds)
    return not_now(fmt::format("there is no round {}: the Swiss has {}", wanted, rounds), details);
  ruling_.round = static_cast<int>(wanted);
  if (live_->has_paired(player.id(), ruling_.round))
    return not_now(fmt::format("{} is paired in round {}", player.name(), wanted), details);
  if (rulings_.half_byes().contains({player.id(), ruling_.round})) return false;
  const auto excused =
      std::ranges::count(rulings_.half_byes(), ruling_.round, &std::pair<PlayerId, int>::second);
  if (ruling_.round > round_ && excused + 1 >= std::max(live_->progress().entrants, 2))
    return not_now(fmt::format("nobody would be left to play round {}", wanted), details);
  return true;
}

}  // namespace inarow::server
