#include "server/http/api_json.hpp"

#include "common/report/rulings.hpp"
#include "common/rules/notation.hpp"
#include "common/rules/opening_text.hpp"
#include "common/time/instant.hpp"
#include "server/model/snapshot.hpp"

namespace inarow::server::api_json {
namespace {

/// `FORMAT_ROUND_ROBIN` without `FORMAT_` is `round-robin`, as on the command line.
std::string word_of(std::string_view constant, std::string_view prefix) {
  std::string word = ascii_lower(constant.substr(std::min(prefix.size(), constant.size())));
  std::ranges::replace(word, '_', '-');
  return word;
}

/// In the protocol, 0 and an empty text stand for none.
template <class Value>
Json or_null(const Value& value) {
  return value == Value() ? Json() : Json(value);
}

Json json_of(const v1::Cell& cell) { return Json::array({cell.row(), cell.col()}); }

Json json_of(const google::protobuf::RepeatedPtrField<v1::Cell>& cells) {
  Json list = Json::array();
  for (const v1::Cell& cell : cells) list.push_back(json_of(cell));
  return list;
}

Json json_of(const v1::Settings& written) {
  const Settings settings = wire::read(written).value();
  return {{"ruleset", write(written.ruleset())},
          {"clock", settings.clock.name()},
          {"rated", settings.rated}};
}

template <class Counts>
Json tally_of(const Counts& counts) {
  return {{"wins", counts.wins()}, {"draws", counts.draws()}, {"losses", counts.losses()}};
}

Json json_of(const v1::Ending& written) {
  const Ending ending = wire::read(written).value();
  Json json{{"result", to_string(ending.result)},
            {"reason", to_string(ending.reason)},
            {"line", json_of(written.line())},
            {"ratings_after", nullptr},
            {"ended_unix_ms", written.ended_unix_ms()}};
  if (ending.cause != EndCause::none) json["cause"] = to_string(ending.cause);
  if (written.has_a_rating()) {
    json["ratings_after"] = {{"a", written.a_rating().after()}, {"b", written.b_rating().after()}};
  }
  return json;
}

Json json_of(const v1::Tournament::Version& version) {
  return {{"name", version.name()},     {"rating", version.rating()},
          {"error", version.error()},   {"games", version.games()},
          {"number", version.number()}, {"since_unix_ms", or_null(version.since_unix_ms())},
          {"unable", version.unable()}};
}

Json json_of(const v1::Tournament::Standing& standing) {
  Json json = tally_of(standing.tally());
  json["player"] = write(standing.player());
  json["byes"] = standing.byes();
  json["points"] = standing.points();
  json["tiebreak"] = standing.tiebreak();
  json["rank"] = or_null(standing.rank());
  json["removed"] = standing.removed();
  json["attendance"] =
      or_null(standing.attendance() == v1::ATTENDANCE_UNSPECIFIED
                  ? ""
                  : word_of(v1::Attendance_Name(standing.attendance()), "ATTENDANCE_"));
  json["half_byes"] = standing.half_byes();
  json["seed"] = or_null(standing.seed());
  json["streak"] = standing.streak();
  if (!standing.has_version()) return json;
  json["anchor"] = standing.anchor();
  for (const auto& version : standing.earlier()) json["versions"].push_back(json_of(version));
  json["versions"].push_back(json_of(standing.version()));
  json["rating"] = standing.version().rating();
  return json;
}

Json json_of(const v1::Tournament::Pairing& pairing) {
  Json json = tally_of(pairing.tally());
  json["round"] = pairing.round();
  json["first"] = pairing.first();
  json["second"] = pairing.has_second() ? Json(pairing.second()) : Json();
  json["winner"] = pairing.has_winner() ? Json(pairing.winner()) : Json();
  json["playoffs"] = pairing.playoffs();
  return json;
}

Json json_of(const v1::Season::Standing& standing) {
  Json json = tally_of(standing.tally());
  json["player"] = write(standing.player());
  json["rank"] = standing.rank();
  json["points"] = standing.points();
  json["events"] = standing.events();
  Json& by_event = json["by_event"] = Json::object();
  for (const auto& each : standing.by_event()) by_event[std::to_string(each.first)] = each.second;
  return json;
}

Json json_of(const v1::Tournament::SprtStatus& sprt) {
  return {
      {"name", sprt.name()},
      {"llr", sprt.llr()},
      {"lower", sprt.lower()},
      {"upper", sprt.upper()},
      {"verdict", word_of(v1::Tournament::SprtStatus::Verdict_Name(sprt.verdict()), "VERDICT_")}};
}

const char* key_of(Side side) { return side == Side::a ? "a" : "b"; }

/// Who acts, and under an opening rule, how that came about and what they may do.
void add_turn(const v1::Game& snapshot, Json& json) {
  json["turn"] = snapshot.has_ending() ? Json() : Json(key_of(side_after(snapshot.moves_size())));
  json["opening"] = nullptr;
  if (!wire::read(snapshot.settings().ruleset()).value().has_opening()) return;
  const Game game = wire::replay(snapshot).value();
  Json& opening = json["opening"] = {{"opener", key_of(game.opener())},
                                     {"chosen", words_of(game.chosen(), game.rules())},
                                     {"offers", Json::array()},
                                     {"choices", Json::array()},
                                     {"text", ""}};
  for (const v1::Cell& cell : snapshot.offers())
    opening["offers"].push_back({cell.row(), cell.col()});
  if (const auto named = named_opening(game)) opening["name"] = named->text();
  if (snapshot.has_ending()) return;
  json["turn"] = key_of(game.actor());
  for (const ChoiceKind kind : game.turn().choices) opening["choices"].push_back(to_string(kind));
  opening["text"] =
      opening_text(game, {snapshot.a().player().name(), snapshot.b().player().name()});
}

}  // namespace

Json write(const v1::Ruleset& written) {
  const Ruleset rules = wire::read(written).value();
  Json json{{"name", rules.name()},
            {"description", rules.describe()},
            {"width", rules.width()},
            {"height", rules.height()},
            {"k", rules.k()}};
  for (const Rule rule : all_rules) json[std::string(to_string(rule))] = rules.has(rule);
  return json;
}

Json write(const v1::Player& player) {
  return {{"name", player.name()},
          {"bot", player.bot()},
          {"rating", player.has_rating() ? Json(player.rating()) : Json()},
          {"provisional", player.provisional()}};
}

Json write(const v1::Leaderboard::Entry& entry) {
  Json json = tally_of(entry);
  json["player"] = write(entry.player());
  return json;
}

Json write(const v1::TournamentSummary& summary) {
  Json json = json_of(summary.settings().game());
  json["id"] = summary.id();
  json["title"] = summary.settings().title();
  json["format"] = word_of(v1::Format_Name(summary.settings().format()), "FORMAT_");
  json["state"] = word_of(v1::TournamentState_Name(summary.state()), "TOURNAMENT_STATE_");
  json["organiser"] = summary.organiser();
  json["entrants"] = summary.entrants();
  json["round"] = summary.round();
  json["games_finished"] = summary.games_finished();
  json["games_planned"] = summary.games_planned();
  const v1::TournamentSettings& plan = summary.settings();
  json["rounds"] = or_null(plan.rounds());
  json["season"] = or_null(plan.season());
  json["start_unix_ms"] = or_null(plan.start_unix_ms());
  json["started_unix_ms"] = or_null(summary.started_unix_ms());
  json["next_round_unix_ms"] = or_null(summary.next_round_unix_ms());
  json["paused"] = summary.paused();
  json["break_ms"] = plan.break_ms();
  json["duration_ms"] = or_null(plan.duration_ms());
  json["seeded_by"] = or_null(plan.seeded_by());
  return json;
}

Json write(const v1::Tournament& tournament) {
  Json json = write(tournament.summary());
  Json& standings = json["standings"] = Json::array();
  for (const auto& standing : tournament.standings()) standings.push_back(json_of(standing));
  Json& pairings = json["pairings"] = Json::array();
  for (const auto& pairing : tournament.pairings()) pairings.push_back(json_of(pairing));
  json["sprt"] = tournament.has_sprt() ? json_of(tournament.sprt()) : Json();
  json["description"] = tournament.summary().settings().description();
  json["ranking"] = word_of(v1::Tournament::Ranking_Name(tournament.ranking()), "RANKING_");
  json["arbiters"] = tournament.arbiters();
  json["asking"] = tournament.asking();
  json["invited"] = tournament.invited();
  Json& rulings = json["rulings"] = Json::array();
  for (const v1::Ruling& ruling : tournament.rulings())
    rulings.push_back(Json(ruling_fields(ruling)));
  return json;
}

Json write(const v1::Season& season) {
  Json json{{"name", season.name()}, {"events", Json::array()}, {"standings", Json::array()}};
  for (const auto& event : season.events()) json["events"].push_back(write(event));
  for (const auto& standing : season.standings()) json["standings"].push_back(json_of(standing));
  return json;
}

Json write(const v1::Game& game) {
  Json json = json_of(game.settings());
  json["id"] = game.id();
  json["a"] = write(game.a().player());
  json["b"] = write(game.b().player());
  if (game.a().version() != 0)
    json["versions"] = {{"a", game.a().version()}, {"b", game.b().version()}};
  json["private"] = game.is_private();
  json["tournament"] = game.has_tournament() ? Json(game.tournament().id()) : Json();
  json["round"] = or_null(game.tournament().round());
  json["started_unix_ms"] = game.started_unix_ms();
  json["revision"] = game.revision();
  Json& moves = json["moves"] = Json::array();
  for (const v1::PlayedMove& move : game.moves()) moves.push_back(json_of(move.cell()));
  add_turn(game, json);
  json["ending"] = game.has_ending() ? json_of(game.ending()) : Json();
  return json;
}

Json write_in_full(const v1::Game& game) {
  Json json = write(game);
  // When the last move was made is not stored, but the times of all the moves nearly add up to it.
  std::int64_t turn_ms = unix_ms_now() - game.started_unix_ms();
  Json& times = json["times_ms"] = Json::array();
  for (const v1::PlayedMove& move : game.moves()) {
    times.push_back(move.time_ms());
    turn_ms -= move.time_ms();
  }
  Json& forbidden = json["forbidden"] = Json::object();
  const v1::ForbiddenList list = forbidden_in(game);
  for (const auto& position : list.positions())
    forbidden[std::to_string(position.plies())] = json_of(position.cells());
  const v1::Timing& timing = game.timing();
  Json& clocks = json["clocks"];
  if (wire::read(game.settings()).value().clock.timed()) {
    clocks = {{"a_ms", timing.a_ms()},
              {"b_ms", timing.b_ms()},
              {"running", timing.running()},
              {"turn_ms", timing.running() ? std::max<std::int64_t>(turn_ms, 0) : 0}};
  }
  return json;
}

}  // namespace inarow::server::api_json
