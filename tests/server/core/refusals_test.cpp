#include <fmt/format.h>

#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

/// The code, and the cause and each parameter that is set.
std::string told(const v1::Error& error) {
  std::string text = code_name(error.code());
  const auto add = [&text](bool is_set, const char* name, const auto& value) {
    if (is_set) text += fmt::format(" {}={}", name, value);
  };
  add(error.cause() != 0, "cause", ascii_lower(v1::Cause_Name(error.cause()).substr(6)));
  add(!error.name().empty(), "name", error.name());
  add(!error.words().empty(), "words", error.words());
  add(error.least() != 0, "least", error.least());
  add(error.most() != 0, "most", error.most());
  add(error.per_address(), "per", "address");
  add(error.line() != 0, "line", error.line());
  add(error.ply() != 0, "ply", error.ply());
  add(error.has_cell(), "cell", fmt::format("{},{}", error.cell().row(), error.cell().col()));
  add(error.foul() != 0, "foul", v1::Foul_Name(error.foul()));
  add(error.move_code() != 0, "move", code_name(error.move_code()));
  return text;
}

class Causes : public Rig {
 protected:
  std::string refusal(Id id, const v1::ClientMessage& request) {
    return told(ask(id, request).error());
  }
  std::string goodbye(Id id) { return told(wire::write(dismissed.at(id))); }
  v1::SeekClosed closed(Id id) { return last(id, v1::ServerMessage::kSeekClosed).seek_closed(); }

  static Settings casual(const char* clock = "none") {
    return settings_of("tictactoe", clock, false);
  }

  static v1::ClientMessage tournament(v1::Format format, int size, std::uint64_t nonce = 1) {
    v1::TournamentSettings plan;
    plan.set_format(format);
    plan.set_size(size);
    *plan.mutable_game() = wire::write(casual());
    return requests::create_tournament(nonce, plan);
  }
};

TEST_F(Causes, OfNames) {
  options.limits.names = 1;
  const Id alice = sign_in("Alice");
  v1::ClientMessage newcomer = hello("alice", "another long token");
  EXPECT_EQ(refusal(connect(), newcomer), "wrong_token name=alice");
  newcomer.mutable_hello()->set_new_token(true);
  EXPECT_EQ(refusal(connect(), newcomer), "name_taken name=alice");
  EXPECT_EQ(refusal(connect(), hello("AIice")), "name_taken cause=looks_alike name=Alice");
  EXPECT_EQ(refusal(connect(), hello("admin")), "name_taken cause=looks_official");
  EXPECT_EQ(refusal(connect(), hello("a b")), "bad_name least=1 most=24");
  EXPECT_EQ(refusal(connect(), hello("bo")), "server_full cause=names");
  EXPECT_EQ(refusal(connect({.watch_only = true}), hello("bo")), "not_allowed cause=watch_only");
  EXPECT_EQ(refusal(alice, requests::history("bo")), "no_such_player name=bo");

  ASSERT_TRUE(order({"mute", "alice"}));
  v1::ClientMessage rename;
  rename.mutable_rename()->set_name("ann");
  EXPECT_EQ(refusal(alice, rename), "not_allowed cause=no_renaming");
}

TEST_F(Causes, OfGoodbyes) {
  const auto after = [&](const OrderWords& words, const char* name) {
    const Id id = sign_in(name);
    EXPECT_TRUE(order(words));
    return goodbye(id);
  };
  EXPECT_EQ(after({"kick", "ann", "calm down"}, "ann"), "kicked words=calm down");
  EXPECT_EQ(after({"ban", "ann", "spam"}, "ann"), "banned words=spam");
  EXPECT_EQ(refusal(connect(), hello("ann")), "banned words=spam");
  EXPECT_EQ(after({"reset-token", "bo", "another long token"}, "bo"), "kicked cause=new_token");
  EXPECT_EQ(after({"delete", "cy"}, "cy"), "kicked cause=deleted");
  const Id first = sign_in("di");
  sign_in("di");
  EXPECT_EQ(goodbye(first), "replaced name=di");
}

TEST_F(Causes, OfTheTermsOfAGame) {
  open_house();
  const Id ann = sign_in("ann");
  const auto changed = [&](auto change) {
    v1::ClientMessage invite = requests::invite(casual());
    change(*invite.mutable_invite()->mutable_settings());
    return refusal(ann, invite);
  };
  EXPECT_EQ(changed([](auto& terms) { terms.mutable_ruleset()->set_width(99); }),
            "bad_ruleset cause=board_size least=3 most=20");
  EXPECT_EQ(changed([](auto& terms) { terms.mutable_ruleset()->set_k(4); }),
            "bad_ruleset cause=line_length least=3 most=3");
  EXPECT_EQ(changed([](auto& terms) { terms.mutable_ruleset()->set_renju(true); }), "bad_ruleset");
  EXPECT_EQ(changed([](auto& terms) { terms.mutable_clock()->set_base_ms(1); }),
            "bad_clock least=10 most=86400000");
  EXPECT_EQ(changed([](auto& terms) { terms.mutable_clock()->set_per_move_ms(1); }),
            "bad_clock least=10 most=1209600000");
  EXPECT_EQ(refusal(ann, requests::seek(casual("10ms/move"), "computer-max")),
            "bad_clock cause=too_fast_for_house least=20");

  Settings given = casual();
  given.start = {{1, 1}, {1, 1}};
  EXPECT_EQ(refusal(ann, requests::invite(given)),
            "bad_request cause=illegal_move ply=2 cell=1,1 move=occupied");
  given.start = test::game_of("tictactoe", "1 4 2 5 3").moves();
  EXPECT_EQ(refusal(ann, requests::invite(given)), "bad_request cause=finished");
}

TEST_F(Causes, OfLimitsSayWhoseTheyAre) {
  options.limits.games = 2;
  options.limits.seeks = options.limits.invitations = 1;
  options.limits.slow_games_per_address = options.limits.computer_games_per_address = 0;
  options.limits.slow_games = 0;
  options.limits.games_per_address = 3;
  open_house();
  const Id ann = sign_in("ann");
  const Id afar = connect({.trusted = true});
  ask(afar, hello("cy"));
  EXPECT_EQ(refusal(afar, requests::seek(casual("2h/move"))), "server_full cause=slow_games");
  EXPECT_EQ(refusal(ann, requests::seek(casual("2h/move"))),
            "too_many_games cause=slow_games per=address");
  EXPECT_EQ(refusal(ann, requests::seek(casual(), "computer-max")),
            "house_busy cause=house_games per=address");
  ask(ann, requests::seek(casual()));
  EXPECT_EQ(refusal(ann, requests::seek(casual())), "too_many_seeks most=1");
  ask(ann, requests::invite(casual()));
  EXPECT_EQ(refusal(ann, requests::invite(casual())), "too_many_invitations most=1");
  ask(afar, requests::invite(casual()));
  const std::string code = last(afar, v1::ServerMessage::kSeekOpened).seek_opened().code();
  EXPECT_EQ(refusal(ann, requests::accept_code(code)), "too_many_games name=ann most=2");
  const Id bo = sign_in("bo");
  ask(bo, requests::invite(casual()));
  EXPECT_EQ(refusal(bo, requests::seek(casual())), "too_many_games most=3 per=address");
}

TEST_F(Causes, AtATable) {
  const Pair game = start(settings_of("tictactoe", "2h/move"));
  play(game, "5");
  EXPECT_EQ(refusal(game.b, requests::move(game.game, Revision{1}, Cell{1, 1})),
            "occupied cell=1,1");
  EXPECT_EQ(refusal(game.b, requests::say(game.game, " ")),
            "bad_request cause=text_length most=300");
  disconnect(game.a);
  EXPECT_EQ(refusal(game.b, requests::say(game.game, "hi")),
            "opponent_gone cause=offline name=ann");
  ask(game.b, requests::resign(game.game));
  const Id cy = sign_in("cy");
  const GameId quick = pair(game.b, cy);
  ask(cy, requests::resign(quick));
  disconnect(cy);
  EXPECT_EQ(refusal(game.b, requests::say(quick, "hi")), "opponent_gone name=cy");
  EXPECT_EQ(told(wire::write(
                refusal_of(IllegalMove::double_three, Cell{7, 7}, test::game_of("renju", "")))),
            "forbidden cell=7,7 foul=FOUL_DOUBLE_THREE");
}

TEST_F(Causes, OfTournaments) {
  options.limits.entrants = 4;
  options.limits.tournament_games = 2;
  options.limits.tournaments_per_address = 1;
  const Id host = sign_in("host");
  EXPECT_EQ(refusal(host, tournament(v1::FORMAT_SWISS, 5)),
            "bad_request cause=too_many_entrants most=4");
  EXPECT_EQ(refusal(host, tournament(v1::FORMAT_SWISS, 4)),
            "bad_request cause=too_many_fixtures most=2");
  const auto made = ask(host, tournament(v1::FORMAT_ROUND_ROBIN, 0)).tournament_created();
  EXPECT_EQ(refusal(host, tournament(v1::FORMAT_MATCH, 2, 2)),
            "too_many_tournaments cause=tournaments most=1 per=address");
  EXPECT_EQ(refusal(host, requests::start_tournament(made.id())),
            "not_allowed cause=too_few_entrants least=2");

  const v1::ClientMessage enter = requests::accept_code(made.code());
  const Id ann = sign_in("ann");
  const Id cy = sign_in("cy");
  for (const Id id : {host, ann}) ask(id, enter);
  EXPECT_EQ(refusal(cy, enter), "entry_closed cause=too_many_fixtures most=2");
  ask(host, requests::remove_entrant(made.id(), "ann"));
  EXPECT_EQ(closed(ann).cause(), v1::CAUSE_REMOVED);
  EXPECT_EQ(refusal(ann, enter), "entry_closed cause=removed");
  ask(cy, enter);
  ask(host, requests::start_tournament(made.id()));
  EXPECT_EQ(refusal(sign_in("di"), enter), "entry_closed cause=started");
  ask(host, requests::stop_tournament(made.id()));
  EXPECT_EQ(refusal(cy, enter), "no_such_invitation cause=tournament_over");
}

TEST_F(Causes, AClosedSeekHasOneUnlessAPlayerWroteItsReason) {
  const Id house = open_house();
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  const auto declined_by = [&](Id opponent, const char* name, const char* clock) {
    ask(ann, requests::seek(casual(clock), name));
    const auto listing = last(opponent, v1::ServerMessage::kChallenged).challenged().listing_id();
    ask(opponent, requests::decline(listing, "not now"));
    EXPECT_EQ(closed(ann).reason(), "not now");
    return closed(ann).cause();
  };
  EXPECT_EQ(declined_by(bo, "bo", "none"), v1::CAUSE_UNSPECIFIED);
  EXPECT_EQ(declined_by(house, "computer-max", "none"), v1::CAUSE_HOUSE_GAMES);
  EXPECT_EQ(declined_by(house, "computer-max", "2h/move"), v1::CAUSE_SLOW_GAMES);
  ask(ann, requests::seek(casual(), "bo"));
  ASSERT_TRUE(order({"rename", "bo", "cy"}));
  EXPECT_EQ(closed(ann).cause(), v1::CAUSE_NAME_GONE);
}

TEST_F(Causes, TheHousesArePassedOn) {
  const Id house = open_house();
  const Pair game = start(settings_of("four"));
  play(game, "a1 b1 c3 d2 e5 g7");
  v1::ClientMessage question;
  v1::Study& study = *question.mutable_analyse()->mutable_study();
  v1::Position& position = *study.mutable_lines()->mutable_position();
  const v1::Game live = look(game.game);
  *position.mutable_ruleset() = live.settings().ruleset();
  for (const v1::PlayedMove& move : live.moves()) *position.add_moves() = move.cell();
  EXPECT_EQ(refusal(game.a, question), "not_allowed cause=in_play");

  study.mutable_read();
  send(game.a, question);
  v1::ClientMessage reply;
  v1::AnswerQuestion& answer = *reply.mutable_answer_question();
  answer.set_id(last(house, v1::ServerMessage::kQuestion).question().id());
  answer.set_refusal("line 3: what?");
  *answer.mutable_details() = wire::write(
      Refusal{v1::ERROR_CODE_BANNED, "", {.cause = v1::CAUSE_UNREADABLE, .words = "?", .line = 3}});
  ask(house, reply);
  const v1::Error error = last(game.a, v1::ServerMessage::kError).error();
  EXPECT_EQ(told(error), "bad_request cause=unreadable words=? line=3");
  EXPECT_EQ(error.reason(), "line 3: what?");
}

}  // namespace
}  // namespace inarow::server
