#include "server/model/visibility.hpp"

#include <algorithm>

namespace inarow::server {
namespace {

/// As much of them as decides who can read the game.
Settings settings_in(const v1::Ruleset& rules) { return {wire::read(rules).value_or(Ruleset())}; }
Settings settings_in(const v1::Profile::Score& score) { return settings_in(score.ruleset()); }
Settings settings_in(const v1::Settings& game) {
  return {settings_in(game.ruleset()).rules, {.per_move = Millis{game.clock().per_move_ms()}}};
}
Settings settings_in(const v1::TournamentSummary& tournament) {
  return settings_in(tournament.settings().game());
}
template <class Entry>
Settings settings_in(const Entry& entry) {
  return settings_in(entry.settings());
}

}  // namespace

void hide_unknown_games(const Abilities& reader, v1::ServerMessage& reply) {
  if (reader == Abilities::all()) return;
  const auto is_unknown = [&](const auto& entry) { return !reader.cover(settings_in(entry)); };
  const auto filter = [&](auto*... lists) {
    (lists->erase(std::remove_if(lists->begin(), lists->end(), is_unknown), lists->end()), ...);
  };
  const auto check = [&](const auto& subject) {
    if (is_unknown(subject)) *reply.mutable_error() = wire::write(newer_client_needed().value());
  };
  using Reply = v1::ServerMessage;
  switch (reply.body_case()) {
    case Reply::kGame: return check(reply.game());
    case Reply::kTournament: return check(reply.tournament().summary());
    case Reply::kInvitation:
      if (reply.invitation().has_open()) return check(reply.invitation().open());
      if (reply.invitation().has_last_game()) return check(reply.invitation().last_game());
      return;
    case Reply::kWelcome:
      return filter(reply.mutable_welcome()->mutable_invitations(),
                    reply.mutable_welcome()->mutable_challenges());
    case Reply::kSeekList: return filter(reply.mutable_seek_list()->mutable_seeks());
    case Reply::kLiveGameList: return filter(reply.mutable_live_game_list()->mutable_games());
    case Reply::kGameList: return filter(reply.mutable_game_list()->mutable_games());
    case Reply::kRulesetList: return filter(reply.mutable_ruleset_list()->mutable_rulesets());
    case Reply::kTournamentList:
      return filter(reply.mutable_tournament_list()->mutable_tournaments());
    case Reply::kSeason:
      if (std::ranges::any_of(reply.season().events(), is_unknown))
        *reply.mutable_error() = wire::write(newer_client_needed().value());
      return;
    case Reply::kProfile:
      return filter(reply.mutable_profile()->mutable_scores(),
                    reply.mutable_profile()->mutable_live_games());
    default: return;
  }
}

}  // namespace inarow::server
