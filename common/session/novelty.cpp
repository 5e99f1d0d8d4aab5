#include "common/session/novelty.hpp"

#include "common/protocol/wire.hpp"

namespace inarow {
namespace {

using Novelty = std::optional<std::string_view>;

Novelty novelty_of(const v1::Ending& ending) {
  if (!v1::Result_IsValid(ending.result())) return "a game's result";
  if (!v1::Reason_IsValid(ending.reason())) return "a reason for a game's end";
  return std::nullopt;
}

Novelty novelty_of(const v1::Game& game) {
  if (has_unknown_rule(game.settings().ruleset())) return "a game's rules";
  return novelty_of(game.ending());
}

Novelty novelty_of(const v1::TournamentSummary& summary) {
  if (!v1::Format_IsValid(summary.settings().format())) return "a tournament's format";
  if (!v1::TournamentState_IsValid(summary.state())) return "a tournament's state";
  return std::nullopt;
}

template <class Entry>
Novelty novelty_of(const google::protobuf::RepeatedPtrField<Entry>& entries) {
  for (const Entry& entry : entries) {
    if (const Novelty found = novelty_of(entry)) return found;
  }
  return std::nullopt;
}

}  // namespace

Novelty novelty_in(const v1::ServerMessage& message) {
  using Message = v1::ServerMessage;
  switch (message.body_case()) {
    case Message::kGame: return novelty_of(message.game());
    case Message::kEnded: return novelty_of(message.ended().ending());
    case Message::kGameList: return novelty_of(message.game_list().games());
    case Message::kTournamentChanged: return novelty_of(message.tournament_changed());
    case Message::kTournament: return novelty_of(message.tournament().summary());
    case Message::kTournamentList: return novelty_of(message.tournament_list().tournaments());
    case Message::kOffered:
      if (!v1::OfferKind_IsValid(message.offered().offer().kind())) return "a kind of offer";
      [[fallthrough]];
    default: return std::nullopt;
  }
}

}  // namespace inarow
