#include <gmock/gmock.h>

#include <future>

#include "server/store/columns.hpp"
#include "server/store/database_file.hpp"
#include "server/store/reconnecting.hpp"
#include "server/store/shared_database.hpp"
#include "server/store/transfer.hpp"
#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::Pair;
using testing::Throws;
using testing::ThrowsMessage;

class Shared : public testing::Test {
 protected:
  void SetUp() override {
    if (!test::postgres_url()) GTEST_SKIP() << "no PostgreSQL is running; scripts/test starts one";
    url = test::make_empty_schema();
    beside = sql::connect({*url});
  }

  static std::vector<Write> a_name(int id) {
    const std::string name = "p" + std::to_string(id);
    return {PlayerRow{static_cast<PlayerId>(id), {name, name}}};
  }

  std::int64_t names() const { return number_from(*beside, "SELECT count(*) FROM players"); }
  void let_the_lease_run_out() const { beside->execute("UPDATE lease SET expires = '-infinity'"); }

  /// Every row of every table, with its columns in order of name.
  static std::map<std::string, std::multiset<std::string>> rows_in(const std::string& file) {
    sql::Sqlite database(file, sql::Sqlite::Mode::read);
    std::map<std::string, std::multiset<std::string>> rows;
    const auto add_table = [&](RowReader& table) {
      std::multiset<std::string>& found = rows[table.text()];
      for_each_row(database, table.text(), [&](RowReader& row) { found.insert(row.text()); });
    };
    for_each_row(
        database,
        "SELECT t.name, 'SELECT ' || group_concat('quote(' || c.name || ')', ' || '','' || ')"
        " || ' FROM ' || t.name FROM sqlite_master t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table' GROUP BY t.name",
        add_table);
    return rows;
  }

  std::string copy_of_fixture() const {
    std::string file = folder / "fixture.db";
    std::filesystem::copy_file(INAROW_FIXTURES "/v4.db", file);
    recover_file(file);
    return file;
  }

  /// For what a schema of its own does not keep from the other tests.
  sql::DatabaseUrl make_empty_database() const {
    const std::string name = "test_" + base32(secure_random(), 12);
    beside->execute("CREATE DATABASE " + name + " TEMPLATE template0");
    return sql::DatabaseUrl::parse(*test::postgres_url() + "&dbname=" + name).value();
  }

  static constexpr Millis long_term = 10min;
  test::TempFolder folder;
  std::optional<sql::DatabaseUrl> url;
  std::unique_ptr<sql::Connection> beside;
};

TEST_F(Shared, HasOneHolderUntilThatLetsGo) {
  std::optional<Lease> first(std::in_place, *url, long_term);
  Lease second(*url, long_term);
  EXPECT_TRUE(first->try_take());
  EXPECT_FALSE(second.try_take());
  EXPECT_TRUE(first->check_in());
  first.reset();
  EXPECT_TRUE(second.try_take());
}

TEST_F(Shared, OfServersThatStartTogetherOnAnEmptyDatabaseOneServes) {
  std::array<std::optional<Lease>, 6> leases;
  std::vector<std::future<bool>> taken;
  taken.reserve(leases.size());
  for (auto& lease : leases) {
    taken.push_back(
        std::async(std::launch::async, [&] { return lease.emplace(*url, long_term).try_take(); }));
  }
  EXPECT_EQ(std::ranges::count_if(taken, [](auto& each) { return each.get(); }), 1);
}

TEST_F(Shared, ACommitOfAnEarlierEpochIsRefusedWhole) {
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  Store store(lease);
  store.commit(a_name(1));
  // As a take-over does, but that it leaves the old connections open.
  beside->execute("UPDATE lease SET epoch = epoch + 1");
  EXPECT_THAT([&] { store.commit(a_name(2)); },
              ThrowsMessage<sql::Unavailable>(HasSubstr("taken over")));
  EXPECT_THAT([&] { store.commit({}); }, Throws<sql::Unavailable>());
  EXPECT_EQ(names(), 1);
}

TEST_F(Shared, AHolderThatFrozeInsideATransactionHoldsNobodyUp) {
  Lease frozen(*url, long_term);
  ASSERT_TRUE(frozen.try_take());
  const auto writer = sql::connect(frozen.login());
  sql::Transaction unfinished(*writer, sql::writing);
  frozen.guard(*writer);
  writer->execute("INSERT INTO bans VALUES ('::1', 'old')");
  let_the_lease_run_out();

  Lease standby(*url, long_term);
  ASSERT_TRUE(standby.try_take());
  Store(standby).commit(std::vector<Write>{BanRow{"::1", "new"}});
  EXPECT_THAT([&] { unfinished.commit(); }, Throws<sql::Unavailable>());
  EXPECT_EQ(number_from(*beside, "SELECT count(*) FROM bans WHERE reason = 'new'"), 1);
}

TEST_F(Shared, AGuardedTransactionMayStandIdleOnlyALittleLongerThanTheTerm) {
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  const sql::Transaction transaction(*beside, sql::writing);
  lease.guard(*beside);
  EXPECT_EQ(number_from(*beside,
                        "SELECT current_setting('idle_in_transaction_session_timeout') = '605s'"),
            1);
}

TEST_F(Shared, AServerOnARestoredDumpLeavesTheOriginalsServerAlone) {
  Lease live(*url, long_term);
  ASSERT_TRUE(live.try_take());
  Store store(live);
  const auto writer = sql::connect(live.login());
  const auto take_over_a_dump = [&](const sql::DatabaseUrl& elsewhere, const std::string& expires) {
    Lease restored(elsewhere, long_term);
    sql::connect({elsewhere})
        ->execute("UPDATE lease SET holder = '" + live.login().name + "', expires = " + expires);
    return restored.try_take();
  };
  sql::Transaction under_way(*writer, sql::writing);
  live.guard(*writer);
  writer->execute("INSERT INTO bans VALUES ('::1', 'live')");

  const sql::DatabaseUrl other_database = make_empty_database();
  EXPECT_TRUE(take_over_a_dump(test::make_empty_schema(), "'-infinity'"));
  EXPECT_TRUE(take_over_a_dump(other_database, "'-infinity'"));
  EXPECT_TRUE(take_over_a_dump(other_database, "'infinity'"));
  under_way.commit();
  store.commit(a_name(1));
  EXPECT_EQ(names(), 1);
}

TEST_F(Shared, AReaderWhoseConnectionWasClosedOpensAnother) {
  copy_to_postgres(copy_of_fixture(), "", {*url});
  const std::string name = "reader " + base32(secure_random(), 12);
  Reconnecting<Archive> reader(Source(sql::Login{*url, name}));
  const auto games = [](Archive& archive) {
    std::int64_t start = 0;
    return archive.games_after(start).size();
  };
  EXPECT_EQ(reader.use(games), 4U);
  EXPECT_EQ(number_from(*beside,
                        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                        "WHERE application_name = '" +
                            name + "'"),
            1);
  EXPECT_EQ(reader.use(games), 4U);
}

TEST_F(Shared, AHolderThatStopsCheckingInHandsOver) {
  Lease stuck(*url, 1s);
  ASSERT_TRUE(stuck.try_take());
  ASSERT_TRUE(stuck.check_in());
  // Each attempt waits for the database.
  for (Lease standby(*url, long_term); !standby.try_take();)
    beside->execute("SELECT pg_sleep(0.05)");
  EXPECT_FALSE(stuck.check_in());
}

TEST_F(Shared, ACommitIsDurableThoughTheUrlSaysOtherwise) {
  const auto hasty =
      sql::DatabaseUrl::parse(*test::postgres_url() + "&options=-csynchronous_commit%3Doff");
  EXPECT_EQ(
      number_from(*sql::connect({*hasty}), "SELECT current_setting('synchronous_commit') = 'on'"),
      1);
}

TEST_F(Shared, ThatIsNotOursIsRefusedUntouched) {
  beside->execute("CREATE TABLE players (name TEXT)");
  const auto refused = ThrowsMessage<std::runtime_error>(HasSubstr("not an inarow database"));
  EXPECT_THAT([&] { Lease{*url}; }, refused);
  EXPECT_THAT([&] { copy_to_postgres(copy_of_fixture(), "", {*url}); }, refused);
  EXPECT_EQ(
      number_from(*beside, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"),
      1);
}

TEST_F(Shared, FromANewerVersionIsRefusedByAServerThatWasStandingBy) {
  Lease standby(*url, long_term);
  beside->execute("UPDATE inarow SET schema_version = 999");
  const auto refused = ThrowsMessage<std::runtime_error>(HasSubstr("newer inarow (schema 999"));
  EXPECT_THAT([&] { standby.try_take(); }, refused);
  EXPECT_THAT([&] { Lease{*url}; }, refused);
  EXPECT_EQ(number_from(*beside, "SELECT epoch FROM lease"), 0);
}

TEST_F(Shared, WithImpossibleRowsIsRefused) {
  copy_to_postgres(copy_of_fixture(), "", {*url});
  beside->execute("UPDATE live_games SET b = 77");
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  EXPECT_THAT([&] { Store{lease}; }, ThrowsMessage<std::runtime_error>(HasSubstr("is damaged")));
}

TEST_F(Shared, HasEveryColumnOfAFile) {
  const std::string file = folder / "new.db";
  const Store local(file);
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  const Store shared(lease);
  const auto listed = [](sql::Connection& database, const std::string& query) {
    std::set<std::string> all;
    for_each_row(database, query, [&all](RowReader& row) { all.insert(row.text()); });
    return all;
  };
  sql::Sqlite sqlite(file, sql::Sqlite::Mode::read);
  EXPECT_EQ(listed(*beside,
                   "SELECT table_name || '.' || column_name FROM information_schema.columns WHERE "
                   "table_schema = current_schema() AND table_name NOT IN ('inarow', 'lease')"),
            listed(sqlite,
                   "SELECT t.name || '.' || c.name FROM sqlite_master t, "
                   "pragma_table_info(t.name) c WHERE t.type = 'table'"));
}

TEST_F(Shared, EveryTableHasAPrimaryKey) {
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  const Store store(lease);
  std::map<std::string, bool> has_key;
  for_each_row(
      *beside,
      "SELECT relname::text, oid IN (SELECT indrelid FROM pg_index WHERE indisprimary) "
      "FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace",
      [&](RowReader& row) {
        bool& found = has_key[row.text()];
        found = row.number<bool>();
      });
  EXPECT_THAT(has_key, AllOf(Contains(Key("inarow")), Each(Pair(testing::_, true))));
}

TEST_F(Shared, OfVersionFourIsMigratedAndServedUnderAPublication) {
  const sql::DatabaseUrl published = make_empty_database();
  const auto database = sql::connect({published});
  create_shared(*database);
  database->execute("UPDATE service SET served_ms = 7; CREATE PUBLICATION every FOR ALL TABLES");
  Lease lease(published, long_term);
  ASSERT_TRUE(lease.try_take());
  Store store(lease);
  EXPECT_EQ(store.recovered().served, 7ms);
  store.commit(std::vector<Write>{ServedRow{5min}});
  EXPECT_EQ(number_from(*database, "SELECT served_ms FROM service"), 300'000);
  EXPECT_EQ(store.certificate().fingerprint(), store.certificate().fingerprint());
}

TEST_F(Shared, OfVersionFourIsMigratedThoughItsOperatorHasAddedKeys) {
  create_shared(*beside);
  beside->execute(
      "ALTER TABLE service ADD PRIMARY KEY (served_ms); ALTER TABLE inarow REPLICA IDENTITY FULL");
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  Store(lease).commit(a_name(1));
  EXPECT_EQ(names(), 1);
}

TEST_F(Shared, OfVersionFourLearnsEachAccountsKind) {
  create_shared(*beside);
  beside->execute(
      "INSERT INTO players SELECT id, 'p' || id, 'p' || id, decode(hash, 'hex'), FALSE, FALSE, "
      "NULL, id = 5, '' FROM (VALUES (1, repeat('ab', 32)), (2, repeat('00', 32)), "
      "(3, repeat('ff', 32)), (4, repeat('ff', 31) || '00'), (5, repeat('cd', 32))) AS v(id, "
      "hash)");
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  const Store store(lease);
  std::vector<AccountKind> kinds;
  for (const PlayerRow& row : store.recovered().players) kinds.push_back(row.kind);
  EXPECT_EQ(kinds, (std::vector{AccountKind::player, AccountKind::set_aside, AccountKind::house,
                                AccountKind::barred, AccountKind::deleted}));
}

TEST_F(Shared, ARefusedCommitGivesPostgresOwnAdviceAndNoneAboutSpace) {
  Lease lease(*url, long_term);
  ASSERT_TRUE(lease.try_take());
  Store store(lease);
  beside->execute("ALTER TABLE service REPLICA IDENTITY NOTHING; CREATE PUBLICATION of_" +
                  base32(secure_random(), 12) + " FOR TABLE service");
  EXPECT_THAT([&] { store.commit(std::vector<Write>{ServedRow{5min}}); },
              ThrowsMessage<std::runtime_error>(
                  AllOf(HasSubstr("set REPLICA IDENTITY"), Not(HasSubstr("space")))));
}

TEST_F(Shared, ACopyThereAndBackHasEveryValue) {
  const std::string file = copy_of_fixture();
  // More rows than are fetched at once, and a multiple of that.
  sql::Sqlite(file, sql::Sqlite::Mode::write)
      .execute(
          "DELETE FROM spent_invitations; WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 "
          "FROM n WHERE i < 4000) INSERT INTO spent_invitations SELECT i, 'Zoë' || i, 1 FROM n");
  const auto before = rows_in(file);
  ASSERT_EQ(before.at("games").size(), 4U);
  copy_to_postgres(file, "the certificate", {*url});
  EXPECT_EQ(copy_from_postgres({*url}, folder / "back.db"), "the certificate");
  EXPECT_EQ(rows_in(folder / "back.db"), before);
}

TEST_F(Shared, ACopyThatIsInterruptedLeavesNothing) {
  EXPECT_ANY_THROW(
      copy_to_postgres(copy_of_fixture(), "", {.url = *url, .gives_up = [] { return true; }}));
  EXPECT_EQ(
      number_from(*beside, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"),
      0);
}

TEST_F(Shared, ACopyGoesNeitherOntoDataNorUnderAServer) {
  const std::string file = copy_of_fixture();
  const auto copy = [&] { copy_to_postgres(file, "", {*url}); };
  {
    Lease lease(*url, long_term);
    ASSERT_TRUE(lease.try_take());
    EXPECT_THAT(copy, ThrowsMessage<std::invalid_argument>(HasSubstr("Stop its servers")));
    Store(lease).commit(a_name(1));
  }
  EXPECT_THAT(copy, ThrowsMessage<std::invalid_argument>(HasSubstr("never overwrites")));
  EXPECT_EQ(names(), 1);
}

TEST(DatabaseUrls, NeverShowAPieceOfThePassword) {
  EXPECT_EQ(sql::DatabaseUrl::parse(" postgres://ann:s3cret@db:6432/games ")->name(),
            "the database games on db:6432");
  EXPECT_EQ(sql::DatabaseUrl::parse("postgresql:///games?password=s3cret")->name(),
            "the database games");
  for (const char* wrong :
       {"postgresql://ann:x@s3cret@db/games", "postgresql://ann:x/s3cret@db/games",
        "postgresql://ann:s3cret%zz@db/games", "postgresql://ann:s3cret/games",
        "postgresql://db/games?password=x&s3cret", "mysql://ann:s3cret@db/games",
        "host=db password=s3cret", "postgresql://ann:s3cret@[::1/games",
        "postgresql://db/games&password=s3cret", "postgresql://db?password=x@s3cret",
        "postgresql:/ann:s3cret@db/games"}) {
    const auto url = sql::DatabaseUrl::parse(wrong);
    ASSERT_FALSE(url) << wrong;
    EXPECT_THAT(url.error(), AllOf(Not(HasSubstr("s3cret")), HasSubstr("URL"))) << wrong;
  }
}

}  // namespace
}  // namespace inarow::server
