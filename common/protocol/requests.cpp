#include "common/protocol/requests.hpp"

namespace inarow {

SeekId seek_id_of(const v1::ClientMessage& message) {
  // At most one of the three is set, and the others read as 0.
  return SeekId{message.seek().seek_id() | message.invite().seek_id() | message.accept().seek_id()};
}

const v1::Settings* settings_asked_for(const v1::ClientMessage& message) {
  if (message.has_seek()) return &message.seek().settings();
  if (message.has_invite()) return &message.invite().settings();
  return message.has_create_tournament() ? &message.create_tournament().settings().game() : nullptr;
}

const v1::Ruleset* rules_asked_for(const v1::ClientMessage& message) {
  if (const v1::Settings* const settings = settings_asked_for(message)) return &settings->ruleset();
  return message.has_get_leaderboard() ? &message.get_leaderboard().ruleset() : nullptr;
}

std::optional<v1::ServerMessage::BodyCase> reply_to(const v1::ClientMessage& message) {
  using Request = v1::ClientMessage;
  using Reply = v1::ServerMessage;
  switch (message.body_case()) {
    case Request::kWatch: return Reply::kGame;
    case Request::kListSeeks: return Reply::kSeekList;
    case Request::kFindPlayers:
    case Request::kListPlayers: return Reply::kPlayerList;
    case Request::kListLiveGames: return Reply::kLiveGameList;
    case Request::kGetLeaderboard: return Reply::kLeaderboard;
    case Request::kListGames:
    case Request::kGetHistory:
    case Request::kExportGames: return Reply::kGameList;
    case Request::kCreateTournament: return Reply::kTournamentCreated;
    case Request::kGetTournament: return Reply::kTournament;
    case Request::kGetSeason: return Reply::kSeason;
    case Request::kListTournaments: return Reply::kTournamentList;
    case Request::kLookUp: return Reply::kInvitation;
    case Request::kFollowLobby: return Reply::kLobby;
    case Request::kListRulesets: return Reply::kRulesetList;
    case Request::kListForbidden: return Reply::kForbiddenList;
    case Request::kPlayOut: return Reply::kGame;
    case Request::kGetProfile: return Reply::kProfile;
    case Request::kAnalyse: return Reply::kAnalysis;
    case Request::kGetAccount: return Reply::kAccount;
    case Request::kListReports: return Reply::kReportList;
    case Request::kListActions: return Reply::kActionList;
    case Request::kGetRecord:
    case Request::kModerate: return Reply::kPlayerRecord;
    default: return std::nullopt;
  }
}

GameId game_id_of(const v1::ClientMessage& request) {
  using Request = v1::ClientMessage;
  switch (request.body_case()) {
    case Request::kWatch: return request.watch().game_id();
    case Request::kMove: return request.move().game_id();
    case Request::kResign: return request.resign().game_id();
    case Request::kAbort: return request.abort().game_id();
    case Request::kMakeOffer: return request.make_offer().game_id();
    case Request::kAnswerOffer: return request.answer_offer().game_id();
    case Request::kSay: return request.say().game_id();
    case Request::kAnalyse: return request.analyse().review_game_id();
    case Request::kListForbidden: return request.list_forbidden().game_id();
    default: return {};
  }
}

}  // namespace inarow
