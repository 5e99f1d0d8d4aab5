#include "common/session/sanitise.hpp"

#include "common/protocol/wire.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr std::size_t word = 64;
constexpr std::size_t sentence = 400;

void clean(std::string* text, std::size_t most = word) { *text = printable(*text, most); }
void clean(v1::Player* player) { clean(player->mutable_name()); }
void clean(v1::Error* error) { clean(error->mutable_reason(), sentence); }

void clean(v1::Game* game) {
  clean(game->mutable_id());
  clean(game->mutable_a()->mutable_player());
  clean(game->mutable_b()->mutable_player());
  for (auto& remark : *game->mutable_chat()) clean(remark.mutable_text(), sentence);
  if (game->has_series()) clean(game->mutable_series()->mutable_code());
  if (game->has_tournament()) clean(game->mutable_tournament()->mutable_id());
}

void clean(v1::Listing* listing) {
  clean(listing->mutable_owner());
  clean(listing->mutable_opponent());
  clean(listing->mutable_code());
  clean(listing->mutable_tournament_id());
}

void clean(v1::TournamentSummary* summary) {
  clean(summary->mutable_id());
  clean(summary->mutable_settings()->mutable_title());
  clean(summary->mutable_settings()->mutable_season());
  clean(summary->mutable_settings()->mutable_seeded_by());
  std::string& description = *summary->mutable_settings()->mutable_description();
  description = printable_lines(description, max_welcome_characters);
  clean(summary->mutable_organiser());
  clean(summary->mutable_code());
}

void clean(v1::Tournament* tournament) {
  clean(tournament->mutable_summary());
  for (auto& standing : *tournament->mutable_standings()) {
    clean(standing.mutable_player());
    if (standing.has_version()) clean(standing.mutable_version()->mutable_name());
    for (auto& version : *standing.mutable_earlier()) clean(version.mutable_name());
  }
  for (v1::Ruling& ruling : *tournament->mutable_rulings()) {
    for (std::string* text : {ruling.mutable_name(), ruling.mutable_game_id(), ruling.mutable_by(),
                              ruling.mutable_a(), ruling.mutable_b()}) {
      clean(text);
    }
    clean(ruling.mutable_note(), sentence);
  }
  for (auto* names : {tournament->mutable_arbiters(), tournament->mutable_asking(),
                      tournament->mutable_invited()}) {
    for (std::string& name : *names) clean(&name);
  }
  if (tournament->has_sprt()) clean(tournament->mutable_sprt()->mutable_name());
}

void clean(v1::PlayerList::Entry* entry) { clean(entry->mutable_player()); }
void clean(v1::Season::Standing* entry) { clean(entry->mutable_player()); }
void clean(v1::Leaderboard::Entry* entry) { clean(entry->mutable_player()); }

void clean(v1::LiveGameList::Entry* entry) {
  clean(entry->mutable_id());
  clean(entry->mutable_a());
  clean(entry->mutable_b());
}

void clean(v1::Lobby::Level* level) {
  clean(level->mutable_level());
  clean(level->mutable_name());
}

void clean(v1::Account::Device* device) {
  clean(device->mutable_id());
  clean(device->mutable_label());
}

void clean(v1::Profile::Score* score) { clean(score->mutable_entry()); }

void clean(v1::Site* site) {
  clean(site->mutable_name());
  clean(site->mutable_notice(), sentence);
  *site->mutable_welcome() = printable_lines(site->welcome(), max_welcome_characters);
  for (auto& game : *site->mutable_games()) clean(game.mutable_name());
}

template <class Entry>
void clean(google::protobuf::RepeatedPtrField<Entry>* entries) {
  for (Entry& entry : *entries) clean(&entry);
}

void clean(v1::Account* account) {
  clean(account->mutable_name());
  clean(account->mutable_former_names());
  clean(account->mutable_devices());
  clean(account->mutable_blocked());
  clean(account->mutable_known());
}

}  // namespace

void sanitise(v1::ServerMessage& message) {
  using Message = v1::ServerMessage;
  // With no default, a new kind of message fails to compile until it is considered here.
  switch (message.body_case()) {
    case Message::kWelcome:
      clean(message.mutable_welcome()->mutable_name());
      clean(message.mutable_welcome()->mutable_version());
      clean(message.mutable_welcome()->mutable_page(), sentence);
      clean(message.mutable_welcome()->mutable_live_game_ids());
      clean(message.mutable_welcome()->mutable_tournament_ids());
      clean(message.mutable_welcome()->mutable_site());
      clean(message.mutable_welcome()->mutable_warning()->mutable_text(), sentence);
      clean(message.mutable_welcome()->mutable_challenges());
      return clean(message.mutable_welcome()->mutable_invitations());
    case Message::kError: return clean(message.mutable_error());
    case Message::kGoodbye: return clean(message.mutable_goodbye());
    case Message::kGame: return clean(message.mutable_game());
    case Message::kSeekOpened: return clean(message.mutable_seek_opened());
    case Message::kSeekClosed:
      return clean(message.mutable_seek_closed()->mutable_reason(), sentence);
    case Message::kChallenged: return clean(message.mutable_challenged());
    case Message::kSaid: return clean(message.mutable_said()->mutable_text(), sentence);
    case Message::kSeekList: return clean(message.mutable_seek_list()->mutable_seeks());
    case Message::kPlayerList: return clean(message.mutable_player_list()->mutable_players());
    case Message::kLiveGameList: return clean(message.mutable_live_game_list()->mutable_games());
    case Message::kLeaderboard: return clean(message.mutable_leaderboard()->mutable_entries());
    case Message::kGameList: return clean(message.mutable_game_list()->mutable_games());
    case Message::kTournamentCreated: return clean(message.mutable_tournament_created());
    case Message::kTournamentChanged: return clean(message.mutable_tournament_changed());
    case Message::kTournament: return clean(message.mutable_tournament());
    case Message::kTournamentList:
      return clean(message.mutable_tournament_list()->mutable_tournaments());
    case Message::kEntry:
      clean(message.mutable_entry()->mutable_opponent());
      return clean(message.mutable_entry()->mutable_summary());
    case Message::kSeason:
      clean(message.mutable_season()->mutable_name());
      clean(message.mutable_season()->mutable_events());
      return clean(message.mutable_season()->mutable_standings());
    case Message::kAnnouncement:
      return clean(message.mutable_announcement()->mutable_text(), sentence);
    case Message::kInvitation:
      if (message.invitation().has_open()) clean(message.mutable_invitation()->mutable_open());
      if (message.invitation().has_last_game())
        clean(message.mutable_invitation()->mutable_last_game());
      return;
    case Message::kLobby:
      clean(message.mutable_lobby()->mutable_seeks());
      clean(message.mutable_lobby()->mutable_games());
      clean(message.mutable_lobby()->mutable_players());
      clean(message.mutable_lobby()->mutable_tournaments());
      return clean(message.mutable_lobby()->mutable_house());
    case Message::kAccount: return clean(message.mutable_account());
    case Message::kWarning: return clean(message.mutable_warning()->mutable_text(), sentence);
    case Message::kSite: return clean(message.mutable_site());
    case Message::kProfile:
      clean(message.mutable_profile()->mutable_player());
      clean(message.mutable_profile()->mutable_scores());
      return clean(message.mutable_profile()->mutable_live_games());
    // A Session's owners ask for none of these.
    case Message::kReportList:
    case Message::kActionList:
    case Message::kPlayerRecord:
    case Message::kRulesetList:
    case Message::kForbiddenList:
    case Message::kAnalysis: return message.clear_body();
    // Its text is never printed.
    case Message::kQuestion:
    // These hold no text but a game's id, which is only looked up.
    case Message::kMoved:
    case Message::kChose:
    case Message::kTakenBack:
    case Message::kEnded:
    case Message::kTimingChanged:
    case Message::kOffered:
    case Message::kOfferClosed:
    case Message::kChallengeClosed:
    case Message::kOk:
    case Message::kPing:
    case Message::kPong:
    case Message::BODY_NOT_SET: return;
  }
}

}  // namespace inarow
