#include "server/store/tournament_reports.hpp"

#include <algorithm>
#include <map>

#include "common/identity/name.hpp"
#include "common/text/unicode.hpp"
#include "server/model/page.hpp"
#include "server/model/tournament/arena_table.hpp"
#include "server/model/tournament/bracket.hpp"
#include "server/model/tournament/report.hpp"
#include "server/model/tournament/season.hpp"
#include "server/model/user_text.hpp"
#include "server/store/tournaments.hpp"

namespace inarow::server {
namespace {

const std::string select_for_show =
    "SELECT " + tournament_columns +
    ", (SELECT kind = 'deleted' FROM players WHERE players.id = organiser)"
    ", (SELECT name FROM players WHERE players.id = organiser)";

/// The start of a row of `select_for_show`. A deleted player's words are shown no more.
TournamentRow read_for_show(RowReader& columns) {
  TournamentRow row = columns.tournament();
  if (columns.number<bool>()) {
    row.plan.clear_title();
    row.plan.clear_description();
  }
  return row;
}

/// Makes one tournament's report, from a row of `select`.
class ReportReader {
 public:
  static inline const std::string select =
      select_for_show + ", games_finished, llr FROM tournaments ";

  ReportReader(sql::Connection& database, RowReader& columns)
      : database_(database),
        stored_(read_outline(database, read_for_show(columns))),
        organiser_(columns.text()),
        games_finished_(columns.number<int>()),
        llr_(columns.real()) {
    read_players();
    if (rulings_.change_a_result()) read_results(database, stored_);
  }

  const StoredTournament& stored() const { return stored_; }

  v1::Tournament standings(std::optional<PlayerId> asker) {
    std::map<PlayerId, v1::Attendance> attendance;
    for (const AttendanceRow& row : stored_.attendance) attendance[row.player] = row.attendance;
    std::vector<ListedEntrant> listed;
    listed.reserve(stored_.entrants.size());
    for (const PlayerId id : stored_.entrants)
      listed.push_back({id, players_[id], stored_.removed.contains(id), attendance[id]});
    const bool for_arbiter =
        asker && (stored_.row.organiser == asker || rulings_.arbiters().contains(*asker));
    const auto summary = [&](TournamentProgress progress) {
      return summary_of(stored_.row, organiser_, progress, for_arbiter);
    };
    const TournamentProgress unpaired{static_cast<int>(listed.size()), 0, games_finished_};
    if (is_arena(stored_.row.plan)) return report_of(summary(unpaired), sheets(), listed);
    if (is_ladder(stored_.row.plan))
      return report_of(summary(unpaired), LadderTable(stored_.row, stored_.ladder), listed);
    const Crosstable table = crosstable();
    return report_of(summary(progress_of(table)), table, listed);
  }

  /// Adds the description, and who has done what. The rulings take at most `most_bytes`.
  void add_details(v1::Tournament& report, std::size_t most_bytes) {
    report.mutable_summary()->mutable_settings()->set_description(stored_.row.plan.description());
    for (const PlayerId id : rulings_.arbiters()) report.add_arbiters(name_of(id));
    for (const AttendanceRow& row : stored_.attendance) {
      if (stored_.removed.contains(row.player) || stored_.row.is_over()) continue;
      if (row.attendance == v1::ATTENDANCE_ASKING) report.add_asking(name_of(row.player));
      if (row.attendance == v1::ATTENDANCE_INVITED) report.add_invited(name_of(row.player));
    }
    std::size_t bytes = 0;
    for (auto row = stored_.rulings.rbegin(); row != stored_.rulings.rend() && bytes < most_bytes;
         ++row)
      bytes += (*report.add_rulings() = written(*row)).ByteSizeLong();
    std::ranges::reverse(*report.mutable_rulings());
  }

  const std::string& name_of(PlayerId id) { return players_[id].name(); }

 private:
  void read_players() {
    const auto add = [this](RowReader& columns) {
      const auto id = columns.number<PlayerId>();
      players_[id] = columns.player();
      if (columns.number<bool>()) deleted_.insert(id);
    };
    for_each_row(database_,
                 "SELECT id, " + player_columns +
                     ", kind = 'deleted' FROM players WHERE id IN ("
                     "SELECT player FROM entrants WHERE tournament = ?1 UNION "
                     "SELECT player FROM attendance WHERE tournament = ?1 UNION "
                     "SELECT arbiter FROM rulings WHERE tournament = ?1 UNION "
                     "SELECT subject FROM rulings WHERE tournament = ?1)",
                 add, stored_.row.id);
  }

  /// Has `read` fill in one of `all` for each row of a table that is keyed by `number`.
  template <class Each>
  void read_sums(std::vector<Each>& all, const std::string& columns, auto read) {
    const auto add = [&](RowReader& row) {
      const auto number = row.number<std::size_t>();
      if (number >= all.size()) throw Damage("a tournament's standings do not fit its rows");
      all[number] = read(row);
    };
    for_each_row(database_, "SELECT " + columns + " WHERE tournament = ?", add, stored_.row.id);
  }

  Crosstable crosstable() {
    Crosstable table = Bracket(stored_).table();
    if (rulings_.change_a_result()) return table;
    table.games_finished = games_finished_;
    table.llr = llr_;
    read_sums(table.tallies, "pairing, " + tally_columns + " FROM tallies",
              [](RowReader& row) { return row.tally(); });
    return table;
  }

  std::vector<Sheet> sheets() {
    std::vector<Sheet> all(stored_.entrants.size());
    if (rulings_.change_a_result()) {
      const ArenaTable table(stored_.results, rulings_);
      std::ranges::transform(stored_.entrants, all.begin(),
                             [&](PlayerId id) { return table.sheet(id); });
      return all;
    }
    read_sums(all, "entrant, " + sheet_columns + " FROM sheets", [](RowReader& row) {
      return Sheet{{row.number<int>(), row.number<int>(), row.number<int>()},
                   row.number<int>(),
                   row.number<int>()};
    });
    return all;
  }

  v1::Ruling written(const RulingRow& row) {
    v1::Ruling ruling;
    ruling.set_kind(row.kind);
    ruling.set_by(name_of(row.by));
    ruling.set_unix_ms(row.unix_ms);
    if (!deleted_.contains(row.by)) ruling.set_note(row.note);
    if (row.subject) ruling.set_name(name_of(*row.subject));
    ruling.set_round(row.round);
    ruling.set_break_ms(wire::write(row.break_time));
    if (!row.game) return ruling;
    ruling.set_game_id(row.game->id);
    ruling.set_a(name_of(row.game->players.a));
    ruling.set_b(name_of(row.game->players.b));
    if (row.kind == v1::Ruling::KIND_RESULT)
      ruling.set_result(static_cast<v1::Result>(static_cast<int>(row.result) + v1::RESULT_A));
    return ruling;
  }

  sql::Connection& database_;
  StoredTournament stored_;
  std::string organiser_;
  int games_finished_;
  double llr_;
  Rulings rulings_{stored_.rulings};
  std::map<PlayerId, v1::Player> players_;
  std::set<PlayerId> deleted_;
};

void keep_top(v1::Tournament& report, std::uint32_t top, const std::string& asker) {
  auto& lines = *report.mutable_standings();
  if (top == 0 || std::cmp_greater_equal(top, lines.size())) return;
  report.clear_pairings();
  const auto is_another = [&asker](const auto& line) { return line.player().name() != asker; };
  lines.erase(std::remove_if(lines.begin() + static_cast<int>(top), lines.end(), is_another),
              lines.end());
}

std::string season_key(const std::string& name) {
  constexpr std::size_t longer_than_any = 100;
  return folded(user_text(name, longer_than_any));
}

}  // namespace

Refusable<v1::Tournament> read_report(sql::Connection& database, const Query& query) {
  const v1::GetTournament& request = query.request.get_tournament();
  const sql::Transaction one_moment(database, sql::reading);
  const auto statement = database.prepare(ReportReader::select + "WHERE id = ?");
  if (!Binder{statement}(request.tournament_id()).step()) {
    return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT,
                  "there is no tournament " + in_quotes(request.tournament_id()));
  }
  RowReader columns(statement);
  ReportReader reader(database, columns);
  v1::Tournament report = reader.standings(query.asker);
  keep_top(report, request.top(), query.asker ? reader.name_of(*query.asker) : "");
  const std::size_t most_bytes = query.most_bytes.value_or(SIZE_MAX);
  if (report.ByteSizeLong() > most_bytes) {
    report.clear_pairings();
    for (auto& standing : *report.mutable_standings()) standing.clear_earlier();
  }
  reader.add_details(report, most_bytes);
  return report;
}

Refusable<v1::Season> read_season(sql::Connection& database, const Query& query) {
  const std::string& name = query.request.get_season().name();
  const sql::Transaction one_moment(database, sql::reading);
  std::vector<v1::Tournament> events;
  const auto add = [&](RowReader& columns) {
    events.push_back(ReportReader(database, columns).standings(query.asker));
  };
  for_each_row(database, ReportReader::select + "WHERE season = ? AND season != '' ORDER BY number",
               add, season_key(name));
  if (events.empty()) {
    return refuse(v1::ERROR_CODE_NO_SUCH_SEASON,
                  "no tournament counts for a season called " + in_quotes(name));
  }
  v1::Season season = season_of(events);
  // It is asked for seldom, and is of little use cut short, so it may be larger than a page.
  const std::size_t most_bytes = 4 * query.most_bytes.value_or(SIZE_MAX / 4);
  const bool fits = season.ByteSizeLong() <= most_bytes;
  std::size_t bytes = 0;
  auto& lines = *season.mutable_standings();
  const auto is_too_much = [&](v1::Season::Standing& line) {
    if (!fits) line.clear_by_event();
    return (bytes += line.ByteSizeLong()) > most_bytes;
  };
  lines.erase(std::ranges::find_if(lines, is_too_much), lines.end());
  return season;
}

Precedents read_precedents(sql::Connection& database, const v1::ClientMessage& request) {
  const v1::TournamentSettings& plan = request.create_tournament().settings();
  const std::string& id =
      request.has_arbitrate() ? request.arbitrate().tournament_id() : plan.seeded_by();
  const sql::Transaction one_moment(database, sql::reading);
  Precedents found;
  const auto read_named = [&](RowReader& columns) {
    ReportReader reader(database, columns);
    const StoredTournament& stored = reader.stored();
    found = {stored.row, stored.rulings,
             stored.pairings.empty() ? 0 : stored.pairings.back().round};
    if (request.has_arbitrate()) {
      found.game = read_ruled_game(database, id, request.arbitrate().ruling().game_id());
      return;
    }
    std::map<std::string, PlayerId> by_name;
    for (const PlayerId player : stored.entrants) by_name[reader.name_of(player)] = player;
    const v1::Tournament report = reader.standings(std::nullopt);
    for (const auto& line : report.standings()) {
      if (!line.removed()) found.order.push_back(by_name[line.player().name()]);
    }
  };
  for_each_row(database, ReportReader::select + "WHERE id = ?", read_named, printable(id));
  const auto add_event = [&](RowReader& columns) {
    ++found.season_events;
    found.season_arbiters.insert(columns.number<PlayerId>());
    const Rulings rulings(read_rulings(database, columns.text()));
    found.season_arbiters.insert(rulings.arbiters().begin(), rulings.arbiters().end());
  };
  for_each_row(database, "SELECT organiser, id FROM tournaments WHERE season = ? AND season != ''",
               add_event, season_key(plan.season()));
  return found;
}

Refusable<v1::TournamentList> read_summaries(sql::Connection& database, const Query& query) {
  const v1::Page& page = query.request.list_tournaments().page();
  auto before = number_at(page, INT64_MAX);
  if (!before) return bad_cursor();
  const auto statement =
      database.prepare(select_for_show +
                       ", number, (SELECT max(number) + 1 FROM entrants WHERE tournament = t.id)"
                       ", (SELECT max(round) FROM rounds WHERE tournament = t.id), games_finished"
                       ", (SELECT count(*) FROM rulings WHERE tournament = t.id AND kind = ?)"
                       " FROM tournaments t WHERE number < ? ORDER BY number DESC LIMIT ?");
  Binder{statement}(v1::Ruling::KIND_REPLAY, *before, page_size(page) + 1);
  v1::TournamentList list;
  for (int seen = 0; statement->step(); ++seen) {
    if (seen == page_size(page)) {
      list.set_next(std::to_string(*before));
      break;
    }
    RowReader columns(statement);
    const TournamentRow row = read_for_show(columns);
    const std::string organiser = columns.text();
    before = columns.number();
    const bool is_own = query.asker && row.organiser == query.asker;
    if (row.plan.hidden() && row.organiser != query.asker) continue;
    TournamentProgress progress{columns.number<int>(), columns.number<int>(), columns.number<int>(),
                                columns.number<int>()};
    // Only its pairings tell of playoffs. Once it is finished, they are among the finished games.
    if (row.plan.format() == v1::FORMAT_KNOCKOUT && row.state != v1::TOURNAMENT_STATE_FINISHED)
      progress.extra_games = Bracket(read_outline(database, row)).table().extra_games;
    *list.add_tournaments() = summary_of(row, organiser, progress, is_own);
  }
  return list;
}

}  // namespace inarow::server
