#include <gmock/gmock.h>

#include "tests/server/rig.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using v1::Moderate;

class Moderation : public Rig {
 protected:
  Id appoint(const std::string& name) {
    sign_in(name);
    EXPECT_TRUE(order({"moderator", name}));
    return sign_in(name);
  }

  v1::ReportList queue(Id moderator) {
    v1::ClientMessage request;
    request.mutable_list_reports();
    return ask(moderator, request).report_list();
  }

  v1::PlayerRecord record(Id moderator, const std::string& name) {
    v1::ClientMessage request;
    request.mutable_get_record()->set_name(name);
    return ask(moderator, request).player_record();
  }

  std::string use_link(const std::string& name) {
    return outcome(sign_in(""), test::with_code(name, code, "the token of a new device"));
  }

  static std::vector<std::string> lines_of(const v1::Report& report) {
    std::vector<std::string> lines;
    for (const auto& line : report.chat()) lines.push_back(line.by() + ": " + line.text());
    return lines;
  }

  std::map<std::string, double> ratings() {
    std::map<std::string, double> all;
    const v1::Leaderboard board = ask(sign_in(""), requests::leaderboard({})).leaderboard();
    for (const auto& entry : board.entries()) all[entry.player().name()] = entry.player().rating();
    return all;
  }

  void beat(Id winner, Id loser) {
    ASSERT_EQ(outcome(loser, requests::resign(pair(winner, loser))), "ok");
  }

  v1::ClientMessage tournament(bool listed, bool rated) {
    v1::TournamentSettings plan;
    plan.set_title("Official Club Championship");
    plan.set_format(v1::FORMAT_ROUND_ROBIN);
    *plan.mutable_game() = wire::write(settings_of("four", "5+3", rated));
    plan.set_listed(listed);
    return requests::create_tournament(++nonce, plan);
  }

  const std::string code = "the code of a sign-in link";
  std::uint64_t nonce = 0;
};

TEST_F(Moderation, AReportHasTheChatThatTheServerSawAndNoOther) {
  const Pair game = start();
  const Id cy = sign_in("cy");
  const GameId elsewhere = pair(game.b, cy);
  ask(game.a, requests::say(game.game, "good luck"));
  ask(game.b, requests::say(game.game, "you <b>fool</b>"));
  for (int line = 0; line < 200; ++line) {
    pass(1s);
    ask(game.b, requests::say(elsewhere, "nothing to see"));
    if (line == 10) play({game.b, cy, elsewhere}, "1 2");
  }
  disconnect(game.b);
  EXPECT_EQ(outcome(game.a, test::file_report("bo", "rude", game.game)), "ok");
  EXPECT_EQ(outcome(sign_in("di"), test::file_report("bo", "nosy", game.game)), "ok");
  restart();
  const v1::ReportList open = queue(appoint("mod"));
  ASSERT_EQ(open.reports_size(), 2);
  EXPECT_THAT(lines_of(open.reports(0)), ElementsAre("ann: good luck", "bo: you <b>fool</b>"));
  EXPECT_EQ(open.reports(1).chat_size(), 0);
  EXPECT_EQ(std::get<std::vector<std::string>>(order({"reports"})->rows.at(0).back()),
            lines_of(open.reports(0)));
}

TEST_F(Moderation, AFloodUnderAnotherNameDoesNotPushTheEvidenceOut) {
  const Pair game = start();
  const Id ally = sign_in("ally");
  const GameId elsewhere = pair(game.a, ally);
  ask(game.b, requests::say(game.game, "fool"));
  for (int line = 0; line < 60; ++line) {
    pass(1s);
    ASSERT_EQ(outcome(ally, requests::say(elsewhere, std::string(300, 'x'))), "ok");
    if (line == 10) play({game.a, ally, elsewhere}, "1 2");
  }
  for (const char* name : {"bo", "ally"}) ask(game.a, test::file_report(name, "rude"));
  const v1::ReportList open = queue(appoint("mod"));
  EXPECT_THAT(lines_of(open.reports(0)), ElementsAre("bo: fool"));
  EXPECT_THAT(open.reports(1).chat_size(), testing::AllOf(testing::Gt(20), testing::Lt(41)));
}

TEST_F(Moderation, ReplacingAReportCostsAllThatIsWrittenAgain) {
  options.limits.stored_kilobytes = {20, 2400h};
  const Pair game = start();
  for (int line = 0; line < 10; ++line)
    ask(game.b, requests::say(game.game, std::string(300, 'x')));
  ASSERT_EQ(outcome(game.a, test::file_report("bo", "rude")), "ok");
  pass(1h);
  int replaced = 0;
  while (outcome(game.a, test::file_report("bo", "rude")) == "ok") ++replaced;
  EXPECT_EQ(replaced, 4) << "each has over three kilobytes";
}

TEST_F(Moderation, ANewNameIsNoEscapeFromAnOpponentsReportOrBlock) {
  const Pair game = start();
  ask(game.b, requests::say(game.game, "fool"));
  v1::ClientMessage rename;
  rename.mutable_rename()->set_name("angel");
  ASSERT_EQ(outcome(game.b, rename), "ok");
  EXPECT_EQ(outcome(sign_in("cy"), test::block("bo")), "no_such_player") << "they have not met";
  ASSERT_EQ(outcome(connect(), hello("bo", "the token of a decoy")), "ok");
  EXPECT_EQ(outcome(game.a, test::file_report("bo", "rude", game.game)), "ok");
  EXPECT_EQ(outcome(game.a, test::block("bo")), "ok");
  EXPECT_THAT(ask(game.a, test::get_account()).account().blocked(), ElementsAre("angel"));
  const v1::Report report = queue(appoint("mod")).reports(0);
  EXPECT_EQ(report.name(), "angel");
  EXPECT_THAT(lines_of(report), ElementsAre("angel: fool"));
}

TEST_F(Moderation, ChatThatNobodyReportsIsForgottenAfterAnHour) {
  const Pair game = start();
  ask(game.b, requests::say(game.game, "hello"));
  pass(1h);
  ask(game.a, test::file_report("bo", "rude"));
  EXPECT_EQ(queue(appoint("mod")).reports(0).chat_size(), 0);
}

TEST_F(Moderation, ASecondReportOnTheSameGameKeepsTheEvidenceOfTheFirst) {
  const Pair game = start();
  ask(game.b, requests::say(game.game, "fool"));
  ask(game.a, test::file_report("bo", "rude", game.game));
  restart();
  ask(sign_in("bo"), requests::say(game.game, "dolt"));
  const Id ann = sign_in("ann");
  for (int tap = 0; tap < 2; ++tap) ask(ann, test::file_report("bo", "very rude", game.game));
  const v1::ReportList open = queue(appoint("mod"));
  ASSERT_EQ(open.reports_size(), 1);
  EXPECT_EQ(open.reports(0).text(), "very rude");
  EXPECT_THAT(lines_of(open.reports(0)), ElementsAre("bo: fool", "bo: dolt"));
}

TEST_F(Moderation, APlayerAndAnAddressHaveAShareOfTheQueue) {
  options.limits.reports = 2;
  options.limits.reports_per_address = 3;
  const Pair game = start();
  for (const char* id : {"one", "two"})
    EXPECT_EQ(outcome(game.a, test::file_report("bo", "x", id)), "ok");
  EXPECT_EQ(outcome(game.a, test::file_report("bo", "x")), "too_many_reports");
  EXPECT_EQ(outcome(game.b, test::file_report("ann", "x")), "ok");
  restart();
  const Id cy = sign_in("cy");
  EXPECT_TRUE(ask(cy, test::file_report("ann", "x")).error().per_address());
  ASSERT_TRUE(order({"close", "1"}));
  EXPECT_EQ(outcome(cy, test::file_report("ann", "x")), "ok");
}

TEST_F(Moderation, AClosedReportStaysInTheRecordForHalfAYear) {
  const Pair game = start();
  ask(game.a, test::file_report("bo", "rude"));
  Id mod = appoint("mod");
  EXPECT_EQ(outcome(mod, test::moderate(Moderate::VERB_CLOSE, "", "warned", 1)), "ok");
  EXPECT_EQ(outcome(mod, test::moderate(Moderate::VERB_CLOSE, "", "warned", 1)), "no_such_report");
  EXPECT_EQ(queue(mod).reports_size(), 0);
  pass(std::chrono::days{179});
  restart();
  EXPECT_EQ(record(mod = sign_in("mod"), "bo").reports_size(), 1);
  pass(std::chrono::days{1});
  EXPECT_EQ(record(mod, "bo").reports_size(), 0);
  EXPECT_EQ(record(mod, "bo").actions(0).by(), "mod");
  EXPECT_TRUE(database.open().recovered().reports.empty());
}

TEST_F(Moderation, AWarningIsShownUntilItIsAcknowledged) {
  const Id bo = sign_in("bo");
  ask(appoint("mod"), test::moderate(Moderate::VERB_WARN, "bo", "mind your language"));
  EXPECT_EQ(last(bo, v1::ServerMessage::kWarning).warning().text(), "mind your language");
  restart();
  const Id again = connect();
  v1::ClientMessage seen;
  *seen.mutable_warning() = ask(again, hello("bo")).welcome().warning();
  EXPECT_EQ(seen.warning().text(), "mind your language");
  ask(again, seen);
  EXPECT_FALSE(ask(connect(), hello("bo")).welcome().has_warning());
}

TEST_F(Moderation, MutesAndBansEndByThemselvesEvenAcrossARestart) {
  const Pair game = start(settings_of("four", "20h/move"));
  play(game, "d4 d5");
  sign_in("cy");
  const Id mod = appoint("mod");
  EXPECT_EQ(outcome(mod, test::moderate(Moderate::VERB_MUTE, "bo", "rude", 90)), "ok");
  EXPECT_EQ(outcome(mod, test::moderate(Moderate::VERB_BAN, "cy", "spam", 180)), "ok");
  EXPECT_THAT(order({"ban", "203.0.113.0/24", "", "3h"})->message,
              HasSubstr(" until 2027-01-15 12:00 UTC"));
  ASSERT_TRUE(order({"ban", "nobody", "", "3h"}));
  pass(89min);
  restart();
  sign_in("ann");
  const Id bo = sign_in("bo");
  EXPECT_EQ(ask(bo, requests::say(game.game, "hi")).error().until_unix_ms(), 1'800'009'000'000);
  pass(61s);
  EXPECT_EQ(outcome(bo, requests::say(game.game, "hi")), "ok");
  EXPECT_EQ(ask(connect(), hello("cy")).error().until_unix_ms(), 1'800'014'400'000);
  EXPECT_EQ(outcome(connect({"203.0.113.9"}), hello("ann")), "banned");
  pass(90min);
  restart();
  EXPECT_EQ(outcome(connect({"203.0.113.9"}), hello("cy")), "ok");
  EXPECT_EQ(outcome(connect(), hello("nobody")), "ok");
}

TEST_F(Moderation, TheOperatorsLastingBanIsNotLiftedByAnEarlierTermOrByAModerator) {
  sign_in("cy");
  order({"ban", "cy", "", "1h"});
  order({"ban", "cy"});
  const Id mod = appoint("mod");
  for (const auto verb : {Moderate::VERB_BAN, Moderate::VERB_UNBAN})
    EXPECT_EQ(ask(mod, test::moderate(verb, "cy", "", 1)).error().cause(), v1::CAUSE_OPERATOR_ONLY);
  pass(2h);
  EXPECT_EQ(outcome(connect(), hello("cy")), "banned");
  EXPECT_EQ(outcome(mod, test::moderate(Moderate::VERB_MUTE, "cy", "for good")), "bad_request");
}

TEST_F(Moderation, AModeratorCannotFreeABannedNameThatNobodyHas) {
  order({"ban", "slur"});
  EXPECT_EQ(
      ask(appoint("mod"), test::moderate(Moderate::VERB_RENAME, "slur", "other")).error().cause(),
      v1::CAUSE_OPERATOR_ONLY);
  EXPECT_EQ(outcome(connect(), hello("slur")), "banned");
}

TEST_F(Moderation, AModeratorsLinksEndWithTheTrustInThem) {
  for (const std::string verb : {"demote", "ban", "reset-token", "delete"}) {
    SCOPED_TRACE(verb);
    const std::string name = "mod-" + verb;
    const Id mod = appoint(name);
    for (const std::string& player : {"ann-" + verb, "bo-" + verb}) {
      sign_in(player);
      ASSERT_EQ(outcome(mod, test::moderate(Moderate::VERB_LINK, player, code)), "ok");
    }
    ASSERT_TRUE(order({"link", "bo-" + verb, code}));
    restart();
    ASSERT_TRUE(order({verb, name, "a token or a reason"}));
    restart();
    EXPECT_EQ(use_link("ann-" + verb), "wrong_link");
    EXPECT_EQ(use_link("bo-" + verb), "ok") << "the operator has replaced that one";
  }
}

TEST_F(Moderation, OnlyTheOperatorsLinkOpensTheAccountOfANewModerator) {
  for (const char* name : {"ann", "bo"}) sign_in(name);
  ASSERT_EQ(outcome(appoint("mod"), test::moderate(Moderate::VERB_LINK, "ann", code)), "ok");
  ASSERT_TRUE(order({"link", "bo", code}));
  for (const char* name : {"ann", "bo"}) appoint(name);
  EXPECT_EQ(use_link("ann"), "wrong_link");
  EXPECT_EQ(use_link("bo"), "ok");
}

TEST_F(Moderation, OnlyTheOperatorSeesAReportOnAModerator) {
  const Id mod = appoint("mod");
  ask(sign_in("ann"), test::file_report("mod", "unfair"));
  EXPECT_EQ(queue(mod).reports_size(), 0);
  EXPECT_EQ(record(mod, "mod").reports_size(), 0);
  EXPECT_EQ(outcome(mod, test::moderate(Moderate::VERB_CLOSE, "", "", 1)), "no_such_report");
  EXPECT_EQ(order({"reports"})->rows.size(), 1U);
}

TEST_F(Moderation, TheLogSaysWhoDidWhatButHoldsNoSecretAndNoDeletedName) {
  sign_in("rude");
  const Id mod = appoint("mod");
  EXPECT_EQ(outcome(mod, test::moderate(Moderate::VERB_RENAME, "rude", "mod")), "name_taken");
  ask(mod, test::moderate(Moderate::VERB_RENAME, "rude", "polite"));
  ask(mod, test::moderate(Moderate::VERB_LINK, "polite", code));
  order({"ban", "203.0.113.9", "spam"});
  restart();
  const auto log = [this] {
    std::vector<std::string> lines;
    const Report report = order({"log"}).value();
    for (const auto& row : report.rows) {
      const auto text = [&row](int column) { return std::get<std::string>(row.at(column)); };
      lines.push_back(text(1) + " " + text(2) + " " + text(3) + " " + text(5));
    }
    return lines;
  };
  EXPECT_THAT(log(), ElementsAre("(operator) moderator mod ", "mod rename polite rude",
                                 "mod link polite ", "(operator) ban  203.0.113.9: spam"));
  v1::ClientMessage list;
  list.mutable_list_actions();
  EXPECT_EQ(ask(sign_in("mod"), list).action_list().actions_size(), 2);
  order({"delete", "polite"});
  restart();
  EXPECT_EQ(log().at(1), "mod rename deleted-1 ");
}

TEST_F(Moderation, DisqualifyingRefundsWhatWasLostOnceAndTakesNothingBack) {
  const Id cheat = sign_in("cheat");
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  beat(cheat, ann);
  beat(cheat, ann);
  beat(bo, cheat);
  const GameId in_play = pair(cheat, bo);
  const double bos = ratings().at("bo");
  ASSERT_TRUE(order({"disqualify", "cheat"}));
  ask(bo, requests::resign(in_play));
  EXPECT_FALSE(order({"disqualify", "cheat"}));
  restart();
  EXPECT_THAT(ratings(), ElementsAre(testing::Pair("ann", testing::DoubleNear(1500, 1e-6)),
                                     testing::Pair("bo", bos)));
  EXPECT_EQ(outcome(sign_in("cheat"), requests::seek(settings_of())), "disqualified");
  beat(sign_in("ann"), sign_in("bo"));
  const Id casual = sign_in("cheat");
  ask(casual,
      requests::resign(pair(casual, sign_in("ann"), settings_of("tictactoe", "none", false))));
  EXPECT_FALSE(ratings().contains("cheat"));
}

TEST_F(Moderation, ARefundThatACrashCutsOffIsMadeAtTheNextStart) {
  const Id cheat = sign_in("cheat");
  beat(cheat, sign_in("ann"));
  ask(cheat, test::delete_account());
  holds_queries = true;
  ASSERT_TRUE(order({"disqualify", "deleted-1"}));
  holds_queries = false;
  for (int start = 0; start < 2; ++start) {
    restart();
    EXPECT_NEAR(ratings().at("ann"), 1500, 1e-6);
  }
}

TEST_F(Moderation, TheNoticeStaysUntilItIsTakenDown) {
  options.site = {.name = "Our club",
                  .welcome = "Be kind.\nHave fun.",
                  .games = {test::rules_of("renju+soosyrv")}};
  const Id ann = sign_in("ann");
  ASSERT_TRUE(order({"notice", "", "Club night is on Friday"}));
  EXPECT_EQ(last(ann, v1::ServerMessage::kSite).site().notice(), "Club night is on Friday");
  restart();
  const v1::Site site = ask(connect(), hello("")).welcome().site();
  EXPECT_EQ(
      std::tuple(site.name(), site.welcome(), site.notice(), site.games(0).name()),
      std::tuple("Our club", "Be kind.\nHave fun.", "Club night is on Friday", "renju+soosyrv"));
  ASSERT_TRUE(order({"notice"}));
  restart();
  EXPECT_EQ(ask(connect(), hello("")).welcome().site().notice(), "");
}

TEST_F(Moderation, TheOperatorCanKeepListedAndRatedTournamentsForModerators) {
  options.site = {.moderators_list_tournaments = true, .moderators_rate_tournaments = true};
  const Id ann = sign_in("ann");
  EXPECT_EQ(ask(ann, tournament(true, false)).error().cause(), v1::CAUSE_LISTED);
  EXPECT_EQ(ask(ann, tournament(false, true)).error().cause(), v1::CAUSE_RATED);
  const std::string entry = ask(ann, tournament(false, false)).tournament_created().code();
  EXPECT_EQ(outcome(appoint("mod"), tournament(true, true)), "ok");
  restart();
  const Id bo = sign_in("bo");
  v1::ClientMessage follow;
  follow.mutable_follow_lobby();
  EXPECT_EQ(ask(bo, follow).lobby().tournaments_size(), 1);
  EXPECT_EQ(ask(bo, requests::list_tournaments()).tournament_list().tournaments_size(), 1);
  EXPECT_EQ(ask(sign_in("ann"), requests::list_tournaments()).tournament_list().tournaments_size(),
            2);
  EXPECT_EQ(outcome(bo, requests::accept_code(entry)), "ok");
}

}  // namespace
}  // namespace inarow::server
