#include <fmt/format.h>

#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using Message = v1::ServerMessage;

/// One address takes all that it can of something, and another must still be served.
class Quota : public Rig {
 protected:
  static constexpr const char* greedy = "203.0.113.1";
  static constexpr const char* modest = "198.51.100.1";

  Id from(const char* address, const std::string& name) {
    const Id id = connect({address});
    EXPECT_EQ(outcome(id, hello(name)), "ok");
    return id;
  }

  /// Under a name that has not been used.
  Id from(const char* address) { return from(address, fmt::format("visitor-{}", ++names_)); }

  /// "3, then too_many_games"
  static std::string until_refused(const std::function<std::string()>& take) {
    for (int count = 0; count < 5000; ++count) {
      if (const std::string result = take(); result != "ok")
        return fmt::format("{}, then {}", count, result);
    }
    return "never refused";
  }

  /// An invitation that another name from that address takes.
  std::string start_from(const char* address, const Settings& settings) {
    const Id host = from(address);
    if (auto result = outcome(host, requests::invite(settings)); result != "ok") return result;
    const std::string code = last(host, Message::kSeekOpened).seek_opened().code();
    return outcome(from(address), requests::accept_code(code));
  }

  std::string challenge_house(Id house, Id player, const Settings& settings) {
    auto result = outcome(player, requests::seek(settings, "computer-max"));
    if (result != "ok") return result;
    const auto listing = last(house, Message::kChallenged).challenged().listing_id();
    return outcome(house, requests::accept_listing(listing));
  }

  v1::ClientMessage tournament(int openings = 0) {
    v1::TournamentSettings plan;
    plan.set_format(v1::FORMAT_ROUND_ROBIN);
    plan.set_listed(true);
    *plan.mutable_game() = wire::write(casual);
    while (plan.openings_size() < openings) plan.add_openings();
    return requests::create_tournament(++nonce_, plan);
  }

  /// `first` gives it up at once.
  std::string quick_game(Id first, Id second) {
    for (const Id id : {first, second}) {
      if (auto result = outcome(id, requests::seek(casual)); result != "ok") return result;
    }
    return outcome(first, requests::resign(last_game(first).id()));
  }

  const Settings casual = settings_of("tictactoe", "none", false);
  const Settings slow = settings_of("tictactoe", "1d/move", false);

 private:
  int names_ = 0;
  std::uint64_t nonce_ = 0;
};

TEST_F(Quota, GamesAndSlowGamesAreSharedOutAndABanFreesThem) {
  options.limits.slow_games = 3;
  options.limits.slow_games_per_address = 4;
  options.limits.games_per_address = 6;
  EXPECT_EQ(until_refused([&] { return start_from(greedy, slow); }), "2, then too_many_games");
  EXPECT_EQ(until_refused([&] { return start_from(greedy, casual); }), "1, then too_many_games");
  restart();
  EXPECT_EQ(start_from(greedy, casual), "too_many_games");
  EXPECT_EQ(until_refused([&] { return start_from(modest, slow); }), "1, then server_full");

  ASSERT_TRUE(order({"ban", "203.0.113.0/24"}));
  EXPECT_EQ(order({"games"})->rows.size(), 1U);
  EXPECT_EQ(start_from(modest, slow), "ok");
}

TEST_F(Quota, InvitationsAndWaitsInATournamentCountAsGames) {
  options.limits.games_per_address = 3;
  const std::string code = ask(from(modest), tournament()).tournament_created().code();
  const Id host = from(greedy);
  for (int i = 0; i < 2; ++i) EXPECT_EQ(outcome(host, requests::invite(slow)), "ok");
  restart();
  const Id entrant = from(greedy);
  EXPECT_EQ(until_refused([&] { return outcome(entrant, requests::accept_code(code)); }),
            "1, then too_many_games");
  EXPECT_EQ(outcome(from(modest), requests::accept_code(code)), "ok");
  disconnect(entrant);
  EXPECT_EQ(outcome(from(greedy), requests::seek(casual)), "ok");
}

TEST_F(Quota, TheComputersSeatsAreSharedOutAndABanFreesThem) {
  options.limits.computer_games = 5;
  options.limits.computer_games_per_address = 3;
  Id house = open_house();
  const auto take_from = [&](const char* address) {
    return until_refused([&] { return challenge_house(house, from(address), casual); });
  };
  EXPECT_EQ(challenge_house(house, from(greedy, "troll"), casual), "ok");
  EXPECT_EQ(take_from(greedy), "2, then house_busy");
  restart();
  house = open_house();
  EXPECT_EQ(take_from(greedy), "0, then house_busy");
  EXPECT_EQ(take_from(modest), "2, then house_busy");
  ASSERT_TRUE(order({"ban", "troll"}));
  EXPECT_EQ(take_from(modest), "1, then house_busy");
}

TEST_F(Quota, TheComputerTakesOnlyTheFastGamesThatItCanKeepUpWith) {
  Id house = open_house();
  const Settings fast = settings_of("gomoku", "100ms/move");
  const auto take_from = [&](const char* address) {
    return until_refused([&] { return challenge_house(house, from(address), fast); });
  };
  EXPECT_EQ(take_from(greedy), "2, then house_busy");
  restart();
  house = open_house();
  EXPECT_EQ(take_from(greedy), "0, then house_busy");
  EXPECT_EQ(take_from(modest), "2, then house_busy");
  EXPECT_EQ(take_from("192.0.2.3"), "0, then house_busy");
  EXPECT_EQ(challenge_house(house, from(greedy), casual), "ok");
  for (const char* clock : {"99ms/move", "0.1+0", "0.001+10"}) {
    EXPECT_EQ(challenge_house(house, from(modest), settings_of("gomoku", clock)), "bad_clock");
  }
}

TEST_F(Quota, ARematchWithTheComputerNeedsASeatToo) {
  options.limits.computer_games_per_address = 1;
  const Id house = open_house();
  const Id ann = from(greedy);
  challenge_house(house, ann, casual);
  const GameId game = last_game(ann).id();
  ask(ann, requests::resign(game));
  const Id early = from(greedy);
  EXPECT_EQ(outcome(early, requests::seek(casual, "computer-max")), "ok");
  EXPECT_EQ(outcome(ann, requests::offer(game, v1::OFFER_KIND_REMATCH)), "house_busy");
  disconnect(early);
  EXPECT_EQ(outcome(ann, requests::offer(game, v1::OFFER_KIND_REMATCH)), "ok");
  const Id neighbour = from(greedy);
  EXPECT_EQ(outcome(neighbour, requests::seek(casual, "computer-max")), "ok");
  EXPECT_EQ(outcome(house, requests::answer(game, last_offer(house), true)), "house_busy");
  disconnect(neighbour);
  EXPECT_EQ(outcome(house, requests::answer(game, last_offer(house), true)), "ok");
}

TEST_F(Quota, QuestionsToTheComputerAreSharedOut) {
  const Id house = open_house();
  v1::ClientMessage drill;
  drill.mutable_analyse()->mutable_drill();
  v1::ClientMessage file;
  file.mutable_analyse()->mutable_study()->mutable_read();
  for (const auto& [question, share] : {std::pair(drill, 256), std::pair(file, 16)}) {
    for (int i = 0; i < share; ++i) send(from(greedy, ""), question);
    EXPECT_EQ(outcome(from(greedy, ""), question), "house_busy");
    inbox.erase(house);
    send(from(modest, ""), question);
    EXPECT_NE(last(house, Message::kQuestion).question().id(), 0U);
  }
}

TEST_F(Quota, AFileIsClaimedWholeBeforeItsFirstPieceAndDroppedWithItsConnection) {
  options.limits.file_bytes = 1 << 20;
  restart();
  Id house = open_house();
  const auto fate = [&](Id asker, const v1::Study& study) -> std::string {
    v1::ClientMessage request;
    *request.mutable_analyse()->mutable_study() = study;
    inbox.clear();
    send(asker, request);
    const std::uint64_t id = last(house, Message::kQuestion).question().id();
    const v1::Error error = last(asker, Message::kError).error();
    if (id == 0) return fmt::format("{} {}", code_name(error.code()), error.most());
    request.mutable_answer_question()->set_id(id);
    request.mutable_answer_question()->mutable_analysis();
    return outcome(house, request);
  };
  const auto dropped = [&] { return last(house, Message::kQuestion).question().drops(); };
  v1::Study piece;
  v1::Study list;
  list.mutable_games();
  const Id first = from(greedy, "");
  piece.mutable_read_piece()->set_size((1 << 20) + 1);
  EXPECT_EQ(fate(first, piece), "bad_request 1048576");
  EXPECT_EQ(fate(first, list), "superseded 0");
  piece.mutable_read_piece()->set_size(1 << 20);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(fate(from(greedy, ""), piece), "ok");
  EXPECT_EQ(fate(first, piece), "ok");
  EXPECT_EQ(fate(first, piece), "ok") << "another file takes the place of its last";
  const std::uint64_t file = last(house, Message::kQuestion).question().file();
  const Id last_one = from(greedy, "");
  EXPECT_EQ(fate(last_one, piece), "house_busy 4194304");
  EXPECT_EQ(fate(from(modest, ""), piece), "ok");
  disconnect(first);
  EXPECT_EQ(dropped(), file);
  EXPECT_EQ(fate(last_one, piece), "ok");
  EXPECT_EQ(fate(last_one, list), "ok");

  disconnect(house);
  house = open_house();
  EXPECT_EQ(fate(last_one, list), "superseded 0");
  EXPECT_EQ(fate(last_one, piece), "ok");
  pass(std::chrono::minutes{10});
  EXPECT_NE(dropped(), 0U);
  EXPECT_EQ(fate(last_one, list), "superseded 0");
}

TEST_F(Quota, TournamentsAreSharedOutAndABanStopsThem) {
  options.limits.tournaments_in_all = 33;
  EXPECT_EQ(until_refused([&] { return outcome(from(greedy), tournament()); }),
            "32, then too_many_tournaments");
  restart();
  EXPECT_EQ(outcome(from(greedy), tournament()), "too_many_tournaments");
  EXPECT_EQ(until_refused([&] { return outcome(from(modest), tournament()); }),
            "1, then server_full");
  ASSERT_TRUE(order({"ban", greedy}));
  EXPECT_EQ(ask(from(modest), requests::follow_lobby()).lobby().tournaments_size(), 1);
  EXPECT_EQ(outcome(from(modest), tournament()), "ok");
}

TEST_F(Quota, NamesAreSharedOutOverAnHourAndOverMonths) {
  options.limits.new_names = {2, 1h};
  options.limits.new_names_in_the_long_run = {3, 180 * 24h};
  int number = 0;
  const auto take_from = [&](const char* address) {
    return until_refused(
        [&] { return outcome(connect({address}), hello(fmt::format("n{}", ++number))); });
  };
  EXPECT_EQ(take_from(greedy), "2, then too_many_names");
  restart();
  EXPECT_EQ(take_from(greedy), "0, then too_many_names");
  pass(24h);
  restart();
  EXPECT_EQ(take_from(greedy), "1, then too_many_names");
  EXPECT_EQ(take_from(modest), "2, then too_many_names");
  pass(180 * 24h);
  restart();
  EXPECT_EQ(core().transient_entries(), 0U) << "no address is kept for longer than it matters";
}

TEST_F(Quota, NobodyFillsTheLobby) {
  const auto seek_for = [](int number) {
    return requests::seek(settings_of("four", fmt::format("{}+0", 1 + number).c_str()));
  };
  const Id early = from(modest, "zoe");
  ask(early, tournament());
  const GameId game = pair(early, from(modest, "zed"));
  const std::array hogs{from(greedy), from(greedy), from(greedy)};
  int number = 0;
  EXPECT_EQ(until_refused([&] {
              ++number;
              return outcome(hogs.at(number % 3), seek_for(number));
            }),
            "256, then too_many_seeks");
  ask(hogs[0],
      requests::cancel(SeekId{last(hogs[0], Message::kSeekOpened).seek_opened().seek_id()}));
  EXPECT_EQ(outcome(from(greedy, "neighbour"), seek_for(300)), "ok");
  EXPECT_EQ(outcome(early, seek_for(301)), "ok");
  for (int i = 0; i < 32; ++i) {
    pass(1s / 10);
    const Id organiser = from(greedy);
    ask(organiser, tournament());
    ask(organiser, requests::seek(casual, "visitor-1"));
    ask(hogs[0], requests::seek(casual, fmt::format("visitor-{}", 4 + i)));
    from(greedy, fmt::format("aa{}", i));
  }

  const v1::Lobby lobby = ask(from(modest, ""), requests::follow_lobby()).lobby();
  const auto count = [](const auto& rows, const std::string& wanted, auto text_of) {
    return fmt::format("{} of {}", std::ranges::count(rows, wanted, text_of), rows.size());
  };
  const auto owner = [](const v1::Listing& seek) { return seek.owner().name(); };
  EXPECT_EQ(count(lobby.seeks(), "zoe", owner), "1 of 30");
  EXPECT_EQ(count(lobby.seeks(), "neighbour", owner), "1 of 30");
  EXPECT_EQ(count(lobby.games(), game, [](const auto& row) { return row.id(); }), "1 of 12");
  EXPECT_EQ(count(lobby.players(), "zoe", [](const auto& row) { return row.player().name(); }),
            "1 of 60");
  EXPECT_EQ(count(lobby.tournaments(), "zoe", [](const auto& row) { return row.organiser(); }),
            "1 of 12");
}

TEST_F(Quota, MakingAndStoppingTournamentsUsesUpTheStorageOfOneAddressOnly) {
  options.limits.stored_kilobytes = {1000, 24h};
  Id organiser = from(greedy, "troll");
  const auto make_and_stop = [&] {
    const Message reply = ask(organiser, tournament(30'000));
    if (reply.has_error()) return code_name(reply.error().code());
    return outcome(organiser, requests::stop_tournament(reply.tournament_created().id()));
  };
  EXPECT_EQ(until_refused(make_and_stop), "3, then too_much_stored");
  restart();
  organiser = from(greedy, "troll");
  EXPECT_EQ(make_and_stop(), "too_much_stored");
  EXPECT_EQ(outcome(organiser, requests::seek(casual)), "too_much_stored");
  EXPECT_EQ(outcome(connect({greedy}), hello("another")), "too_much_stored");
  EXPECT_EQ(outcome(from(modest), tournament()), "ok");
  pass(Millis{ask(organiser, tournament()).error().retry_after_ms()});
  EXPECT_EQ(make_and_stop(), "ok");
}

TEST_F(Quota, WhoeverResignsGameAfterGamePaysForThem) {
  options.limits.stored_kilobytes = {20, 24h};
  const Id pest = from(greedy);
  const Id bot = from(modest);
  EXPECT_EQ(until_refused([&] { return quick_game(pest, bot); }), "30, then too_much_stored");
  const Id friend_of_bot = from(modest);
  EXPECT_EQ(until_refused([&] { return quick_game(bot, friend_of_bot); }),
            "29, then too_much_stored");
}

TEST_F(Quota, NoShowsWaitForTheirOrganisersStorage) {
  options.limits.stored_kilobytes = {24, 24h};
  v1::ClientMessage request = tournament();
  v1::TournamentSettings& plan = *request.mutable_create_tournament()->mutable_settings();
  plan.set_games(20'000);
  plan.set_no_show_ms(1);
  const Id organiser = from(greedy);
  const v1::TournamentSummary made = ask(organiser, request).tournament_created();
  for (const Id entrant : {from(modest), from(modest)}) {
    ask(entrant, requests::accept_code(made.code()));
    disconnect(entrant);
  }
  ask(organiser, requests::start_tournament(made.id()));
  const auto finished = [&] {
    return ask(from(modest, ""), requests::get_tournament(made.id()))
        .tournament()
        .summary()
        .games_finished();
  };
  pass(1min);
  EXPECT_EQ(finished(), 21U);
  restart();
  pass(10h);
  EXPECT_EQ(finished(), 31U) << "one kilobyte an hour";
  EXPECT_EQ(start_from(modest, casual), "ok");
}

TEST_F(Quota, ASlowSeriesDoesNotGoOnByItselfBeyondIt) {
  options.limits.stored_kilobytes = {5, 24h};
  Settings series = slow;
  series.best_of = 99;
  const Id host = from(greedy);
  ask(host, requests::invite(series));
  ask(from(greedy), requests::accept_code(last(host, Message::kSeekOpened).seek_opened().code()));
  EXPECT_EQ(until_refused([&] { return outcome(host, requests::resign(last_game(host).id())); }),
            "4, then game_over");
  const auto next_game = requests::offer(last_game(host).id(), v1::OFFER_KIND_REMATCH);
  EXPECT_EQ(outcome(host, next_game), "too_much_stored");
  pass(12h);
  EXPECT_EQ(outcome(host, next_game), "ok");
}

TEST_F(Quota, AClassOfAHundredFitsTheDefaults) {
  const Id house = open_house();
  std::vector<Id> pupils(100);
  std::ranges::generate(pupils, [&] { return from(modest); });
  for (const Id pupil : pupils) {
    ASSERT_EQ(challenge_house(house, pupil, settings_of("gomoku", "1+1")), "ok");
    ASSERT_EQ(challenge_house(house, pupil, casual), "ok");
    for (int i = 0; i < 3; ++i) ASSERT_EQ(outcome(pupil, requests::invite(slow)), "ok");
    ASSERT_EQ(outcome(pupil, requests::seek(settings_of("connect4", "5+3"))), "ok");
  }
}

/// The quotas alone, since whole days of games would take too long through a database.
class Days : public testing::Test, Environment {
 protected:
  /// The megabytes that are stored in that time by an address that asks for `kilobytes` at each
  /// `step`, and how often it is refused.
  std::pair<double, int> store(double kilobytes, Millis step, Millis time) {
    std::pair<double, int> done;
    for (const Instant end = now_ + time; now_ < end; now_ += step) {
      quotas_.expire(now_);
      if (!quotas_.check("192.0.2.1", Spent::kilobytes, now_)) {
        ++done.second;
        continue;
      }
      quotas_.spend("192.0.2.1", Spent::kilobytes, kilobytes, now_);
      done.first += kilobytes / 1000;
    }
    return done;
  }

  const Limits limits;

 private:
  std::uint64_t random_bits() override { return 0; }
  std::int64_t unix_ms() override { return between({}, now_).count(); }

  Instant now_ = Instant() + 48h;
  Effects effects_;
  Quotas quotas_{limits, *this, effects_};
};

TEST_F(Days, OneAddressAddsUnder200MegabytesADay) {
  const double largest_game = stored_size::game + stored_size::result + 2 * stored_size::score +
                              Ruleset::max_cells * stored_size::move;
  const double in_play = static_cast<double>(limits.games_per_address) * largest_game / 1000;
  EXPECT_LT(store(400, 1s, 24h).first + in_play, 200);
}

TEST_F(Days, TwoBotsAtASecondAMoveAreNeverRefused) {
  EXPECT_EQ(store(stored_size::game + stored_size::result + 5 * stored_size::move, 5s, 72h).second,
            0);
}

TEST_F(Days, AClassOfAHundredIsNotRefusedInASchoolDayOfTicTacToe) {
  EXPECT_EQ(store(50 * (stored_size::game + 7 * stored_size::move), 14s, 8h).second, 0);
}

}  // namespace
}  // namespace inarow::server
