#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include "common/session/to_record.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/database_file.hpp"
#include "server/store/schema.hpp"
#include "server/store/transfer.hpp"
#include "server/store/upkeep.hpp"
#include "tests/server/rig.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::server {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Database : public Rig {
 protected:
  /// Each fixture holds the same story: ann beat bo at rated tic-tac-toe; their game of four is at
  /// move 3; and ann has an invitation to Connect Four open. In the Cup, cy (muted) has won the
  /// first game against di (once dee), and the second is in play. Eve and a network are banned.
  void load_fixture(int version) {
    std::filesystem::copy_file(
        std::string(INAROW_FIXTURES) + "/v" + std::to_string(version) + ".db", path,
        std::filesystem::copy_options::overwrite_existing);
    if (!database.url()) return;
    const Store migrated(path);
    copy_to_postgres(path, "", {*database.url()});
  }

  void edit(const char* sql) { SQLite::Database(path, SQLite::OPEN_READWRITE).exec(sql); }

  void expect_refusal(const char* words) {
    const std::string before = test::contents_of(path);
    EXPECT_THAT([this] { Store{path}; }, ThrowsMessage<std::runtime_error>(HasSubstr(words)));
    EXPECT_TRUE(test::contents_of(path) == before) << "the file was changed";
  }

  /// The last four players are of the four kinds without a token. The last has ann's hash.
  void expect_each_kind() {
    std::vector<AccountKind> expected(9, AccountKind::player);
    expected.insert(expected.end(), {AccountKind::set_aside, AccountKind::house,
                                     AccountKind::barred, AccountKind::deleted});
    std::vector<AccountKind> kinds;
    for (const PlayerRow& row : database.open().recovered().players) kinds.push_back(row.kind);
    EXPECT_EQ(kinds, expected);
    EXPECT_FALSE(database.store().recovered().players.at(10).ban);
    EXPECT_EQ(outcome(connect(), hello("kept")), "ok");
    EXPECT_EQ(outcome(connect(), hello("computer-max")), "wrong_token");
    EXPECT_EQ(ask(connect(), house_hello()).welcome().name(), "computer-max");
    EXPECT_EQ(outcome(connect(), hello("rude")), "banned");
    EXPECT_EQ(outcome(connect(), hello("deleted-1")), "wrong_token");
  }

  const std::string path = folder / "inarow.db";
};

TEST_F(Database, CallingEverythingOffLeavesNothingForTheFoldersNextUse) {
  load_fixture(8);
  ASSERT_FALSE(Store(path).recovered().rematches.empty());
  call_off_everything(path);
  Store store(path);
  EXPECT_TRUE(store.recovered().games.empty());
  EXPECT_TRUE(store.recovered().invitations.empty());
  EXPECT_TRUE(store.recovered().challenges.empty());
  EXPECT_TRUE(store.recovered().rematches.empty());
}

/// As `Database`, for what holds in PostgreSQL too.
class AnyStore : public Database {};

class EveryVersion : public Database, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Schema, EveryVersion, testing::Range(1, schema_version + 1));

TEST_P(EveryVersion, OpensWhole) {
  load_fixture(GetParam());
  const Id ann = connect();
  const v1::Welcome welcome = ask(ann, hello("ann")).welcome();
  ASSERT_EQ(welcome.invitations_size(), 1);
  EXPECT_EQ(wire::read(welcome.invitations(0).settings())->describe(),
            "connect4, no clock, casual");

  const v1::GameList games = ask(ann, requests::export_games()).game_list();
  ASSERT_EQ(games.games_size(), GetParam() < 4 ? 2 : 4);
  const Record record = to_record(games.games(0)).value();
  EXPECT_EQ(record.moves, test::game_of("tictactoe", "1 4 2 5 3").moves());
  EXPECT_EQ(record.ending, (Ending{Result::a_wins, Reason::line}));
  const auto leader = ask(ann, requests::leaderboard({})).leaderboard().entries(0);
  EXPECT_EQ(leader.player().name(), "ann");
  EXPECT_NEAR(leader.player().rating(), 1662.31, 0.01);

  const v1::Game live = last_game(ann);
  EXPECT_EQ(wire::replay(live)->moves(), test::game_of("four", "d4 d3 c4").moves());
  EXPECT_EQ(live.timing().a_ms(), 301'000U);
  EXPECT_EQ(try_move(ann, live.id(), {0, 0}), "ok");
  EXPECT_EQ(ask(ann, requests::history("bo")).game_list().games_size(), 1);
}

TEST_P(EveryVersion, KeepsItsTournamentAndWhatTheOperatorDid) {
  load_fixture(GetParam());
  EXPECT_EQ(outcome(connect(), hello("eve")), "banned");
  EXPECT_EQ(outcome(connect({"203.0.113.9"}), hello("ann")), "banned");
  const Id cy = sign_in("cy");
  const Id di = connect();
  EXPECT_EQ(ask(di, hello("dee")).welcome().name(), "di");
  const v1::Game second = last_game(cy);
  EXPECT_EQ(second.tournament().opening_plies(), 1U);
  EXPECT_EQ(outcome(cy, requests::say(second.id(), "hi")), "muted");
  EXPECT_EQ(outcome(di, requests::resign(second.id())), "ok");

  const v1::Tournament cup =
      ask(cy, requests::get_tournament(second.tournament().id())).tournament();
  EXPECT_EQ(cup.summary().settings().title(), "Cup");
  EXPECT_EQ(cup.summary().state(), v1::TOURNAMENT_STATE_FINISHED);
  EXPECT_EQ(cup.standings(0).player().name(), "cy");
  EXPECT_EQ(cup.standings(0).points(), 2);
}

TEST_P(EveryVersion, KnowsWhenARatingWasLastPlayedFor) {
  load_fixture(GetParam());
  const Recovered recovered = database.open().take_recovered();
  std::int64_t start = 0;
  const std::int64_t ended =
      Archive(database.source()).games_after(start).at(0).ending().ended_unix_ms();
  const auto ann = std::ranges::find(recovered.scores, PlayerId{1}, &ScoreRow::player);
  EXPECT_EQ(ann->rated_unix_ms, ended);
}

// From version 3 on, the fixtures also have fay's game from two given stones, in which gus swapped.
TEST_F(AnyStore, KeepsAnOpeningAndTheMovesThatItStartedFrom) {
  load_fixture(3);
  const Recovered recovered = database.open().take_recovered();
  const auto game = std::ranges::find(recovered.games, Side::b,
                                      [](const GameRow& row) { return row.header.opener; });
  ASSERT_NE(game, recovered.games.end());
  EXPECT_EQ(game->header.settings.start, test::game_of("renju", "h8 h9").moves());
  EXPECT_EQ(game->chosen, std::vector<OpeningChoice>{ChoiceKind::swap});
  EXPECT_EQ(
      recovered.players.at(static_cast<std::size_t>(game->header.seats.a.player) - 1).name.text,
      "gus");
}

// From version 5 on, all that is unfinished is held by one address, and another has stored its
// share.
TEST_F(AnyStore, KeepsWhatEachAddressHasTaken) {
  load_fixture(5);
  options.limits.games_per_address = 7;
  EXPECT_EQ(outcome(connect({"198.51.100.7"}), hello("jo")), "too_much_stored");
  EXPECT_EQ(outcome(sign_in("jo"), requests::seek(settings_of())), "too_many_games");
}

// From version 4 on, they have a ladder too. Hal's first version lost to Ivy, its anchor, and the
// second has beaten her and owes her the return game.
TEST_F(AnyStore, KeepsALadderWithItsVersions) {
  load_fixture(4);
  const Id hal = sign_in("hal");
  const v1::TournamentList list = ask(hal, requests::list_tournaments()).tournament_list();
  const auto term = std::ranges::find(list.tournaments(), "Term",
                                      [](const auto& each) { return each.settings().title(); });
  ASSERT_NE(term, list.tournaments().end());
  const v1::Tournament ladder = ask(hal, requests::get_tournament(term->id())).tournament();
  EXPECT_EQ(ladder.summary().games_finished(), 2U);
  ASSERT_EQ(ladder.standings_size(), 2);
  EXPECT_EQ(ladder.standings(0).version().name(), "two");
  EXPECT_EQ(ladder.standings(0).version().number(), 2U);
  EXPECT_EQ(ladder.standings(0).version().since_unix_ms(), 0);
  ASSERT_EQ(ladder.standings(0).earlier_size(), 1);
  EXPECT_LT(ladder.standings(0).earlier(0).rating(), 1200);
  EXPECT_DOUBLE_EQ(ladder.standings(1).version().rating(), 1200);
}

// Version 6 also has an account of each kind, and di lost the Cup's first game by not coming.
TEST_F(AnyStore, KeepsEachAccountsKindAndTheCauseOfAnEnding) {
  load_fixture(6);
  expect_each_kind();
  EXPECT_EQ(look("nmkr0g01slot000").ending().cause(), v1::END_CAUSE_NO_SHOW);
}

// In version 8 ann has challenged bo to a slow game, and bo has offered her a rematch.
TEST_F(AnyStore, KeepsAChallengeAndARematch) {
  load_fixture(8);
  const Id bo = sign_in("bo");
  EXPECT_EQ(last(bo, v1::ServerMessage::kChallenged).challenged().owner().name(), "ann");
  EXPECT_EQ(last_offer(bo).kind(), v1::OFFER_KIND_REMATCH);
}

// In version 7 ann is a moderator with a password and a phone, and has blocked cy, whom di has
// reported and she has warned. A notice is up.
TEST_F(AnyStore, KeepsDevicesPasswordsBlocksAndWhatModeratorsDid) {
  load_fixture(7);
  const Id ann = connect({.address = "192.0.2.1", .secure = true});
  EXPECT_EQ(ask(ann, hello("ann", "the token of a phone")).welcome().site().notice(),
            "Club night is on Friday");
  EXPECT_EQ(outcome(ann, test::with_password("ann", "correct horse", "the token of a tablet")),
            "ok");
  const v1::Account account = ask(ann, test::get_account()).account();
  EXPECT_EQ(account.devices_size(), 3);
  EXPECT_EQ(account.blocked(0), "cy");
  EXPECT_EQ(ask(connect(), hello("cy")).welcome().warning().text(), "mind your language");
  const v1::PlayerRecord record =
      ask(ann, test::moderate(v1::Moderate::VERB_CLOSE, "", "", 1)).player_record();
  EXPECT_EQ(record.reports(0).chat(0).text(), "you fool");
  EXPECT_EQ(record.actions(1).by(), "ann");
}

TEST_P(EveryVersion, HasEachTokenAsAFirstDevice) {
  load_fixture(GetParam());
  const v1::Account account = ask(sign_in("bo"), test::get_account()).account();
  ASSERT_EQ(account.devices_size(), 1);
  EXPECT_TRUE(account.devices(0).current());
  EXPECT_FALSE(account.has_password());
}

TEST_F(Database, LearnsEachAccountsKindFromTheHashThatStoodForIt) {
  load_fixture(5);
  edit(
      "INSERT INTO players (name, name_key, token_hash, bot, ban, deleted) VALUES "
      "('kept', 'kept', zeroblob(32), 0, NULL, 0), "
      "('computer-max', 'computer-max', "
      "x'ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff', 1, 'old', 0), "
      "('rude', 'rude', "
      "x'ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff00', 0, 'not here', 0), "
      "('deleted-1', 'deleted-1', (SELECT token_hash FROM players WHERE id = 1), 0, NULL, 1)");
  expect_each_kind();
}

TEST_F(AnyStore, NeitherTheHouseNorABarredNameCanBeGivenAToken) {
  const Id house = open_house();
  v1::ClientMessage change;
  change.mutable_change_token()->set_token("the usual long token");
  EXPECT_EQ(outcome(house, change), "not_allowed");
  ASSERT_TRUE(order({"ban", "rude"}));
  EXPECT_FALSE(core().administer(order::ResetToken{{"rude", "rude"}, "the usual long token"}, {}));
  EXPECT_EQ(outcome(connect(), hello("computer-max")), "wrong_token");
}

TEST_F(Database, WhoseRecentMovesHaveOverfilledClocksOpens) {
  load_fixture(1);
  edit(
      "UPDATE live_games SET moves = '', revision = 0 WHERE tournament IS NULL;"
      "DELETE FROM recent_moves; INSERT INTO recent_moves SELECT 1, "
      "id || ',1,400000000000000000,5000,3,3,7;' FROM live_games WHERE tournament IS NULL");
  const std::vector<GameRow> games = Store(path).take_recovered().games;
  const auto game =
      std::ranges::find_if(games, [](const auto& row) { return !row.header.tournament; });
  ASSERT_NE(game, games.end());
  EXPECT_EQ(game->clocks, (BySide<Millis>{TimeControl::fullest, 5s}));
}

TEST_F(Database, WhoseClocksTakebacksOverfilledOpensAndPlaysOn) {
  load_fixture(1);
  edit(
      "UPDATE live_games SET a_clock_ms = 4e17, b_clock_ms = 4e17;"
      "UPDATE games SET a_clock_ms = 4e11; DELETE FROM recent_moves;"
      "UPDATE live_games SET moves = '3,3,0;4,3,0;', revision = 7002 WHERE tournament IS NULL");
  const Id ann = sign_in("ann");
  sign_in("bo");
  const GameId live = last_game(ann).id();
  pass(1h);
  EXPECT_EQ(ending(live), "in play");
  EXPECT_EQ(outcome(ann, requests::resign(live)), "ok");
  restart();
  EXPECT_EQ(ending(live), "A resign");
  EXPECT_GE(ask(sign_in(""), requests::export_games()).game_list().games_size(), 2);
}

TEST_F(Database, WithUnknownFieldsInItsTournamentsLosesOnlyThose) {
  load_fixture(1);
  {
    SQLite::Database file(path, SQLite::OPEN_READWRITE);
    v1::TournamentSettings plan;
    ASSERT_TRUE(plan.ParseFromString(file.execAndGet("SELECT plan FROM tournaments").getString()));
    const std::string ballast = "\xC2\x3E\xE0\xD4\x03" + std::string(60'000, 'x');
    plan.mutable_sprt()->set_elo1(5);
    ASSERT_TRUE(plan.mutable_sprt()->MergeFromString(ballast));
    ASSERT_TRUE(plan.mutable_openings(0)->MergeFromString(ballast));
    ASSERT_TRUE(plan.MergeFromString(ballast));
    const std::string bytes = plan.SerializeAsString();
    ASSERT_GT(bytes.size(), 180'000U);
    SQLite::Statement update(file, "UPDATE tournaments SET plan = ?");
    update.bind(1, bytes.data(), static_cast<int>(bytes.size()));
    update.exec();
  }
  const v1::ServerMessage list = ask(sign_in(""), requests::list_tournaments());
  EXPECT_LT(list.ByteSizeLong(), 200U);
  EXPECT_EQ(list.tournament_list().tournaments(0).settings().sprt().elo1(), 5);
  EXPECT_EQ(list.tournament_list().tournaments(0).games_finished(), 1U);
  const TournamentRow row = Store(path).recovered().tournaments.at(0).row;
  EXPECT_EQ(row.openings.nth(0).size(), 1U);
  EXPECT_LT(row.plan.ByteSizeLong(), 200U);
}

TEST_F(AnyStore, ATournamentWithTheServersOwnShortGraceReadsBack) {
  options.limits.grace = 10ms;
  v1::TournamentSettings plan;
  plan.set_format(v1::FORMAT_MATCH);
  *plan.mutable_game() = wire::write(settings_of());
  EXPECT_EQ(outcome(sign_in("ann"), requests::create_tournament(1, plan)), "ok");
  EXPECT_EQ(database.open().recovered().tournaments.size(), 1U);
}

TEST_F(Database, MovingADamagedOneAwayStartsAfreshUnlessItsLogHoldsGames) {
  load_fixture(1);
  edit("UPDATE live_games SET b = 77");
  expect_refusal("move it away");
  std::filesystem::rename(path, path + ".damaged");
  EXPECT_TRUE(Store(path).recovered().players.empty());
  std::filesystem::remove(path);
  std::ofstream(path + "-wal") << "commits";
  expect_refusal("move the second away too");
  EXPECT_EQ(test::contents_of(path + "-wal"), "commits");
}

TEST_F(Database, ItsLogShrinksOnceAReaderLetsGo) {
  Store store(path, Store::Durability::crash);
  char letter = 'a';
  const auto write = [&] {
    store.commit(std::vector<Write>{BanRow{"::1", std::string(1 << 20, ++letter)}});
  };
  {
    SQLite::Database reader(path);
    reader.exec("BEGIN; SELECT * FROM bans");
    for (int megabytes = 0; megabytes < 12; ++megabytes) write();
    ASSERT_GT(std::filesystem::file_size(path + "-wal"), Store::usual_log_bytes);
  }
  write();
  write();
  EXPECT_LE(std::filesystem::file_size(path + "-wal"), Store::usual_log_bytes);
}

TEST_F(Database, ANewOneIsInWalModeAndHoldsNoToken) {
  sign_in("ann");
  EXPECT_EQ(SQLite::Database(path).execAndGet("PRAGMA journal_mode").getString(), "wal");
  const std::string bytes = test::contents_of(path) + test::contents_of(path + "-wal");
  EXPECT_NE(bytes.find("annann"), std::string::npos);
  EXPECT_EQ(bytes.find(hello("ann").hello().token()), std::string::npos);
}

TEST_F(Database, FromANewerVersionIsRefusedUntouched) {
  load_fixture(1);
  edit("PRAGMA user_version = 999");
  expect_refusal("newer inarow");
}

TEST_F(Database, ThatIsNotOursIsRefusedUntouched) {
  std::ofstream(path) << "";
  expect_refusal("not an inarow database");
  edit("CREATE TABLE recipes (name)");
  expect_refusal("not an inarow database");
  std::ofstream(path) << std::string(5000, 'x');
  expect_refusal("is damaged");
}

TEST_F(Database, WithAnyPageWipedOrItsEndCutOffIsRefusedUntouched) {
  load_fixture(1);
  const std::string whole = test::contents_of(path);
  for (std::size_t page = 0; page < whole.size(); page += 4096) {
    std::ofstream(path, std::ios::binary) << std::string(whole).replace(page, 4096, 4096, '\0');
    expect_refusal("is damaged");
  }
  std::ofstream(path, std::ios::binary) << whole.substr(0, whole.size() / 2);
  expect_refusal("is damaged");
}

TEST_F(Database, WithImpossibleRowsIsRefusedUntouched) {
  for (const char* sql :
       {"UPDATE live_games SET moves = '0,0,1;0,0,1;'", "UPDATE live_games SET moves = '0,0'",
        "UPDATE live_games SET b = 77", "UPDATE live_games SET revision = 1",
        "UPDATE live_games SET a_clock_ms = -5", "UPDATE scores SET ruleset = 'chess'",
        "DELETE FROM players WHERE id = 1", "DROP TABLE invitations",
        "UPDATE recent_moves SET moves = 'nmkr0gja0hhhyje,3'",
        "DELETE FROM entrants WHERE number = 0", "UPDATE recent_moves SET moves = moves || moves",
        "UPDATE pairings SET second = 2", "UPDATE live_games SET slot = 0 WHERE slot = 1",
        "UPDATE tournaments SET plan = x'ff'", "UPDATE tournaments SET state = 'finished'",
        "UPDATE bans SET network = 'x'"}) {
    SCOPED_TRACE(sql);
    load_fixture(1);
    edit(sql);
    expect_refusal("is damaged");
  }
}

TEST_F(AnyStore, ABatchThatFailsLeavesNothing) {
  const std::vector<Write> batch{PlayerRow{PlayerId{1}, {"ann", "ann"}}, AddMove{"nonesuch"}};
  EXPECT_THAT([&] { database.open().commit(batch); },
              ThrowsMessage<std::runtime_error>(HasSubstr("cannot save")));
  EXPECT_TRUE(database.open().recovered().players.empty());
}

TEST_F(Database, AsksForSpaceOnlyWhenItHasNone) {
  recover_file(path);
  const auto file = open_for_writing(path, Store::Durability::crash);
  const auto complaint_about = [&file](const std::string& script) -> std::string {
    try {
      file->execute(script);
    } catch (const std::exception& error) {
      return with_advice(error);
    }
    return "";
  };
  EXPECT_THAT(complaint_about("PRAGMA max_page_count = 1; "
                              "INSERT INTO bans VALUES ('::1', zeroblob(1000000), 0)"),
              HasSubstr("Free some space"));
  EXPECT_THAT(complaint_about("INSERT INTO bans VALUES ('::1', NULL, 0)"),
              testing::EndsWith("bans.reason"));
  EXPECT_THAT(complaint_about("PRAGMA query_only = ON; DELETE FROM bans"),
              HasSubstr("Check its permissions"));
}

TEST_F(Database, ItsFolderHasOneOwnerAtATime) {
  auto first = DataFolder::lock(folder / "data");
  EXPECT_TRUE(first);
  EXPECT_FALSE(DataFolder::lock(folder / "data"));
  first.reset();
  EXPECT_TRUE(DataFolder::lock(folder / "data"));
  EXPECT_THROW(DataFolder::lock(folder / "data/lock/below-a-file"), UnusableFolder);
}

TEST_F(Database, ANewOneIsForItsOwnerAlone) {
  using std::filesystem::perms;
  const Store store(path);
  for (const std::string& file : {path, path + "-wal"}) {
    EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
  }
}

}  // namespace
}  // namespace inarow::server
