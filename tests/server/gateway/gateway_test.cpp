#include "server/gateway/gateway.hpp"

#include "common/io/address/subnet.hpp"
#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

/// A gateway whose commits finish only when the test says so.
class Gate : public testing::Test, public Transport, public Storage, public Environment {
 protected:
  using Id = ConnectionId;

  Gateway& gateway() {
    if (!gateway_) gateway_.emplace(options, *this, Recovered{}, *this, *this, now);
    return *gateway_;
  }

  Id open(const Origin& origin = {"192.0.2.1"}) {
    const Id id{++last_id_};
    gateway().on_opened(id, origin, now);
    return id;
  }

  void receive(Id id, const v1::ClientMessage& message) {
    gateway().on_bytes(id, framed(message), now);
    gateway().end_pass(now);
  }

  Id guest(const Origin& origin = {"192.0.2.1"}) {
    const Id id = open(origin);
    receive(id, hello(""));
    pass(1s);
    sent.erase(id);
    return id;
  }

  void flood(Id id, v1::ClientMessage request, int count) {
    std::string bytes;
    for (int number = 1; number <= count; ++number) {
      request.set_request_id(number);
      append_frame(bytes, request);
    }
    gateway().on_bytes(id, bytes, now);
  }

  void answer(std::size_t query, const v1::ServerMessage& reply = {}) {
    gateway().on_answer({queries.at(query), reply}, now += 10ms);
    gateway().end_pass(now);
  }

  void finish_commit() {
    gateway().on_committed(now);
    gateway().end_pass(now);
  }

  void pass(Millis time) {
    for (const Instant end = now + time; now < end; gateway().end_pass(now)) {
      now = std::min(end, gateway().end_pass(now));
    }
  }

  std::string goodbye(Id id) {
    return closed.contains(id) ? code_name(sent[id].back().goodbye().code()) : "open";
  }

  CoreOptions options;
  Instant now = Instant() + 1h;
  std::map<Id, std::vector<v1::ServerMessage>> sent;
  std::set<Id> closed;
  std::vector<std::size_t> batches;
  std::vector<Query> queries;
  bool reading = true;
  bool shared = false;
  std::set<Id> paused;
  std::map<Id, std::size_t> unsent;
  /// What each piece of work seems to take.
  Instant::duration work_time{};

 private:
  std::size_t send(Id id, std::string_view bytes, Audience /*audience*/) override {
    FrameDecoder decoder(1 << 20);
    parse_frame(**decoder.next(bytes), sent[id].emplace_back());
    return unsent[id];
  }
  std::size_t unsent_bytes(Id id) override { return unsent[id]; }
  void await_drain(Id /*id*/) override {}
  void set_reading(Id id, bool on) override {
    on ? void(paused.erase(id)) : void(paused.insert(id));
  }
  Instant stopwatch() override { return stopwatch_ += work_time; }
  void close(Id id) override { closed.insert(id); }
  void set_reading(bool on) override { reading = on; }
  void commit(std::vector<Write> batch) override { batches.push_back(batch.size()); }
  bool is_shared() const override { return shared; }
  void query(Query query) override { queries.push_back(std::move(query)); }
  std::uint64_t random_bits() override { return ++last_id_; }
  std::int64_t unix_ms() override { return 1'800'000'000'000; }

  std::optional<Gateway> gateway_;
  std::uint64_t last_id_ = 0;
  Instant stopwatch_;
};

TEST_F(Gate, ADisqualificationSaysSoIfItsRefundMustWait) {
  receive(open(), hello("ann"));
  finish_commit();
  std::optional<Parsed<Report>> told;
  gateway().on_order(
      order::Disqualify{*read_name("ann")},
      [&told](Parsed<Report> report) { told = std::move(report); }, now);
  gateway().end_pass(now);
  finish_commit();
  ASSERT_FALSE(told);
  v1::ServerMessage unreadable;
  unreadable.mutable_error();
  answer(0, unreadable);
  ASSERT_TRUE(told && !*told);
  EXPECT_TRUE(told->error().ends_with("refund when the server next starts"));
}

TEST_F(Gate, OnASharedDatabaseAWelcomeWaitsForACommitThatBeganAfterItsHello) {
  shared = true;
  const Id early = open();
  const Id late = open();
  receive(early, hello(""));
  receive(late, hello(""));
  EXPECT_TRUE(sent.empty());
  finish_commit();
  EXPECT_TRUE(sent[early].at(0).has_welcome());
  EXPECT_TRUE(sent[late].empty());
  finish_commit();
  EXPECT_TRUE(sent[late].at(0).has_welcome());
  EXPECT_EQ(batches, (std::vector<std::size_t>{0, 0}));
}

TEST_F(Gate, WhatArrivesDuringACommitSharesTheNextAndEvenListsWait) {
  const Id guest = open();
  receive(guest, hello(""));
  sent.clear();
  const std::array ids{open(), open(), open()};
  for (int i = 0; i < 3; ++i) receive(ids.at(i), hello("p" + std::to_string(i)));
  receive(guest, requests::list_players());
  EXPECT_TRUE(sent.empty());
  finish_commit();
  EXPECT_EQ(sent.size(), 1U);
  EXPECT_EQ(batches, (std::vector<std::size_t>{2, 4})) << "a row for each name and for its device";
  finish_commit();
  EXPECT_EQ(sent[guest].at(0).player_list().players_size(), 3);
}

TEST_F(Gate, AHelloIsDueInTenSeconds) {
  const Id id = open();
  pass(9999ms);
  EXPECT_EQ(goodbye(id), "open");
  pass(1ms);
  EXPECT_EQ(goodbye(id), "timed_out");
}

TEST_F(Gate, ASilentLinkIsFoundWithinThirtySecondsAndOneThatAnswersIsKept) {
  const Id silent = open();
  const Id awake = open();
  receive(silent, hello(""));
  receive(awake, hello(""));
  for (int second = 0; second < 100; ++second) {
    v1::ClientMessage pong;
    pong.mutable_pong()->set_nonce(sent[awake].back().ping().nonce());
    if (second % 10 == 0) receive(awake, pong);
    EXPECT_EQ(goodbye(silent), second < 25 ? "open" : "timed_out");
    pass(1s);
  }
  EXPECT_EQ(goodbye(awake), "open");
}

TEST_F(Gate, ABacklogStopsReadingAndNobodyIsBlamedForTheSilence) {
  options.limits.backlog_bytes = 2000;
  const Id id = open();
  receive(id, hello("ann"));
  while (reading) receive(id, requests::list_players());
  pass(60s);
  finish_commit();
  EXPECT_TRUE(reading);
  EXPECT_EQ(goodbye(id), "open");
}

TEST_F(Gate, TimeThatTheServerWasSuspendedCountsAgainstNobody) {
  const Id id = open();
  now += 1h;
  pass(1s);
  EXPECT_EQ(goodbye(id), "open");
}

TEST_F(Gate, ConnectionsAreCountedByAddressAndInAll) {
  options.limits.connections_per_address = 1;
  options.limits.connections = 3;
  const Id first = open();
  EXPECT_EQ(goodbye(open()), "too_many_connections");
  gateway().on_closed(first, now);
  EXPECT_EQ(goodbye(open()), "open");
  EXPECT_EQ(goodbye(open({"192.0.2.1", true})), "open");
  EXPECT_EQ(goodbye(open({"192.0.2.2"})), "open");
  EXPECT_EQ(goodbye(open({"192.0.2.3", true})), "server_full");
}

TEST_F(Gate, AClientThatKeepsBeingRefusedIsDropped) {
  options.limits.refusals = {5, 1h};
  const Id id = open();
  for (int i = 0; i < 5; ++i) receive(id, {});
  EXPECT_EQ(goodbye(id), "open");
  receive(id, {});
  EXPECT_EQ(goodbye(id), "rate_limited");
}

TEST_F(Gate, ClientsThatComeAndGoCannotPileUpWorkForTheArchive) {
  for (int visit = 0; visit < 200; ++visit) {
    const Id id = open();
    receive(id, hello(""));
    for (int i = 0; i < 10; ++i) receive(id, requests::export_games());
    gateway().on_closed(id, now);
  }
  answer(0);
  pass(1s);
  EXPECT_EQ(queries.size(), 1U);
  EXPECT_EQ(gateway().transient_entries(), 0U);
  const Id player = guest();
  receive(player, requests::watch(std::string(3000, 'x')));
  EXPECT_EQ(sent[player].back().error().code(), v1::ERROR_CODE_BAD_REQUEST);
  EXPECT_EQ(queries.size(), 1U);
}

TEST_F(Gate, ReadsAreSharedBetweenAddressesAndAReconnectionWaitsForNoPage) {
  std::vector<Id> crowd(8);
  std::ranges::generate(crowd, [this] { return guest(); });
  const Id stranger = guest({"198.51.100.1"});
  const Id neighbour = guest();
  for (const Id id : crowd) flood(id, requests::get_tournament("large"), 4);
  receive(neighbour, requests::watch("finished"));
  ASSERT_EQ(queries.size(), 2U);
  EXPECT_EQ(queries[0].connection, neighbour);
  receive(stranger, requests::export_games());
  answer(1);
  answer(2);
  EXPECT_TRUE(queries[2].connection == stranger || queries[3].connection == stranger);
}

TEST_F(Gate, AGreedyAddressWaitsForItsShareInOrderAndNobodyElseWaits) {
  const Id greedy = guest();
  const Id neighbour = guest();
  const Id stranger = guest({"198.51.100.1"});
  work_time = 5ms;
  flood(greedy, requests::list_players(), 200);
  receive(stranger, requests::list_players());
  EXPECT_EQ(sent[greedy].size(), 1U);
  EXPECT_EQ(sent[stranger].size(), 1U);
  EXPECT_TRUE(paused.contains(greedy));

  pass(1s);
  EXPECT_NEAR(static_cast<double>(sent[greedy].size()), 100, 3) << "250 ms at once, and 250 more";
  receive(neighbour, requests::list_players());
  pass(21ms);
  EXPECT_EQ(sent[neighbour].size(), 1U) << "within an address, the modest go first";
  pass(3s);
  ASSERT_EQ(sent[greedy].size(), 200U);
  EXPECT_TRUE(std::ranges::is_sorted(sent[greedy], {}, &v1::ServerMessage::request_id));
  EXPECT_TRUE(paused.empty());
}

TEST_F(Gate, AnswersFromTheArchiveWaitForTheirAddresssShareToo) {
  const Id greedy = guest();
  const Id stranger = guest({"198.51.100.1"});
  flood(greedy, requests::get_tournament("large"), 2);
  gateway().end_pass(now);
  work_time = 20ms;
  answer(0);
  work_time = {};
  EXPECT_EQ(queries.size(), 1U);
  receive(stranger, requests::export_games());
  ASSERT_EQ(queries.at(1).connection, stranger);
  answer(1);
  pass(40ms);
  EXPECT_EQ(queries.at(2).connection, greedy);
}

TEST_F(Gate, ALongRequestIsChargedInFullAndHangingUpCancelsNoDebt) {
  const Id first = open();
  work_time = 3s;
  gateway().on_bytes(first, "\x01\xFF", now);
  work_time = {};
  EXPECT_EQ(goodbye(first), "bad_frame");
  pass(1s);
  const Id second = open();
  receive(second, hello(""));
  pass(9s);
  EXPECT_FALSE(sent.contains(second)) << "three seconds of work are twelve of its share";
  pass(2s);
  EXPECT_TRUE(sent[second].at(0).has_welcome());
}

TEST_F(Gate, TheHouseNeverWaitsForThoseWhoShareItsAddress) {
  options.registration.house_secret = house_secret;
  const Id house = open();
  receive(house, house_hello());
  finish_commit();
  const Id tunnelled = guest();
  work_time = 5ms;
  flood(tunnelled, requests::list_players(), 200);
  receive(house, requests::list_players());
  EXPECT_TRUE(sent[house].back().has_player_list());
}

TEST_F(Gate, ATrustedAddressNeverWaits) {
  const Id id = guest({"192.0.2.1", true});
  work_time = 5ms;
  flood(id, requests::list_players(), 200);
  gateway().end_pass(now);
  EXPECT_EQ(sent[id].size(), 200U);
}

TEST_F(Gate, WhatWasSentBeforeAConnectionClosedStillHasItsTurn) {
  const Id id = guest();
  const Id late = open();
  work_time = 5ms;
  flood(id, requests::list_players(), 2);
  gateway().on_bytes(late, framed(hello("ann")), now);
  gateway().on_closed(late, now);
  EXPECT_TRUE(gateway().holds(late));
  pass(50ms);
  EXPECT_EQ(batches.size(), 1U) << "the name";
  EXPECT_FALSE(gateway().holds(late));
  EXPECT_FALSE(sent.contains(late) || closed.contains(late));
}

TEST_F(Gate, OneAddressCannotLeaveMuchMoreUnreadThanOneConnection) {
  options.limits.heartbeat = 1h;
  const Id stranger = guest({"198.51.100.1"});
  const Id modest = guest();
  unsent[stranger] = 1'000'000;
  unsent[modest] = 1000;
  for (const Id id : {stranger, modest}) receive(id, requests::list_seeks());
  for (int i = 0; i < 40; ++i) {
    const Id id = guest();
    unsent[id] = 900'000;
    receive(id, requests::list_seeks());
  }
  EXPECT_GE(closed.size(), 31U);
  EXPECT_EQ(goodbye(*closed.begin()), "slow_reader");
  EXPECT_EQ(goodbye(stranger) + goodbye(modest), "openopen");
}

TEST_F(Gate, TheHouseMayLeaveMoreUnreadAndItsAddressIsNotBlamedForThat) {
  options.registration.house_secret = house_secret;
  const Id house = open();
  receive(house, house_hello());
  finish_commit();
  const Id tunnelled = guest();
  unsent[house] = 16 * options.limits.queue_bytes;
  for (const Id id : {house, tunnelled}) receive(id, requests::list_players());
  EXPECT_TRUE(closed.empty());
  ++unsent[house];
  receive(house, requests::list_players());
  EXPECT_EQ(goodbye(house), "slow_reader");
  EXPECT_EQ(goodbye(tunnelled), "open");
}

TEST_F(Gate, AClientThatHasClosedItsHalfGetsAnAnswerThatWasReadDuringACommit) {
  const Id asker = guest();
  receive(asker, requests::export_games());
  receive(open(), hello("ann"));
  gateway().on_half_closed(asker, now);
  answer(0);
  EXPECT_FALSE(closed.contains(asker));
  finish_commit();
  EXPECT_EQ(sent[asker].size(), 1U);
  EXPECT_TRUE(closed.contains(asker));
}

TEST_F(Gate, EveryReplyFitsAFrame) {
  const Id id = guest();
  flood(id, requests::get_tournament("huge"), 2);
  gateway().end_pass(now);
  v1::ServerMessage reply;
  reply.mutable_tournament()->add_standings()->set_points(3);
  ASSERT_TRUE(reply.mutable_tournament()->add_pairings()->MergeFromString(
      "\xC2\x3E\x80\x80\x40" + std::string(1 << 20, 'x')));
  answer(0, reply);
  EXPECT_EQ(sent[id].back().tournament().standings(0).points(), 3);
  EXPECT_EQ(sent[id].back().tournament().pairings_size(), 0);
  reply.mutable_tournament()->mutable_summary()->set_organiser(std::string(1 << 20, 'x'));
  answer(1, reply);
  EXPECT_EQ(sent[id].back().error().code(), v1::ERROR_CODE_SERVER_ERROR);
  EXPECT_EQ(sent[id].back().request_id(), 2U);
}

TEST_F(Gate, ShuttingDownSendsWhatWasAcceptedFirst) {
  const Id id = open();
  receive(id, hello("ann"));
  gateway().shut_down();
  pass(1s);
  EXPECT_FALSE(gateway().finished());
  finish_commit();
  EXPECT_TRUE(sent[id].front().has_welcome());
  EXPECT_EQ(goodbye(id), "shutting_down");
  EXPECT_TRUE(gateway().finished());
}

TEST(Networks, AreFoundAmongBansThatAreWiderOrNarrower) {
  std::map<Subnet, std::string> bans;
  for (const char* range : {"10.0.0.0/8", "11.0.0.7", "2001:db8::/32", "2001:db9::5"}) {
    bans[Subnet::parse(range).value()] = range;
  }
  const auto ban_on = [&bans](const char* peer) {
    const auto* found = Subnet::parse(Subnet::origin_of(peer, {}).address)->find_in(bans);
    return found != nullptr ? *found : "none";
  };
  EXPECT_EQ(ban_on("10.255.0.1"), "10.0.0.0/8");
  EXPECT_EQ(ban_on("11.0.0.7"), "11.0.0.7");
  EXPECT_EQ(ban_on("2001:db8:5::1"), "2001:db8::/32");
  EXPECT_EQ(ban_on("2001:db9::6"), "2001:db9::5");
  for (const char* peer : {"11.0.0.6", "9.255.255.255", "2001:db9:0:1::5", "::1"}) {
    EXPECT_EQ(ban_on(peer), "none") << peer;
  }
}

TEST(Networks, DecideTrustAndWhatCountsAsOneAddress) {
  const std::array trusted{Subnet::parse("10.8.0.0/13").value(), Subnet::parse("::1").value()};
  EXPECT_TRUE(Subnet::origin_of("10.15.255.255", trusted).trusted);
  EXPECT_FALSE(Subnet::origin_of("10.16.0.0", trusted).trusted);
  EXPECT_TRUE(Subnet::origin_of("::1", trusted).trusted);
  EXPECT_EQ(Subnet::origin_of("2001:db8:1:2:3:4:5:6", trusted).address, "2001:db8:1:2::/64");
  for (const char* text : {"", "10.0.0/8", "10.0.0.0/33", "::/129", "localhost", "10.0.0.0/"}) {
    EXPECT_FALSE(Subnet::parse(text)) << text;
  }
}

}  // namespace
}  // namespace inarow::server
