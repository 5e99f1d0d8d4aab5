#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <string>

#include "tests/server/rig.hpp"

namespace inarow::server {

/// One tournament at a time, for people who attend it. They are known by their names.
class ClubRig : public Rig {
 protected:
  using Names = std::initializer_list<const char*>;

  static v1::TournamentSettings plan(v1::Format format, const char* clock = "10m/move") {
    v1::TournamentSettings settings;
    settings.set_format(format);
    settings.set_games(1);
    *settings.mutable_game() = wire::write(settings_of("tictactoe", clock, true));
    return settings;
  }

  Id as(const std::string& name) {
    if (!people.contains(name)) people[name] = sign_in(name);
    return people[name];
  }
  void leave(const std::string& name) { disconnect(people.extract(name).mapped()); }
  void crash() {
    restart();
    people.clear();
  }

  v1::Error create(const v1::TournamentSettings& settings, const std::string& by = "host") {
    const auto reply = ask(as(by), requests::create_tournament(++nonce, settings));
    if (reply.has_tournament_created()) made = reply.tournament_created();
    return reply.error();
  }
  void begin(const v1::TournamentSettings& settings, Names names) {
    ASSERT_EQ(create(settings).reason(), "");
    for (const char* name : names) ASSERT_EQ(attend(name), "ok");
    ASSERT_EQ(outcome(as("host"), requests::start_tournament(made.id())), "ok");
  }

  std::string attend(const std::string& name, v1::Attendance attendance = v1::ATTENDANCE_PRESENT) {
    v1::ClientMessage request;
    request.mutable_attend()->set_tournament_id(made.id());
    request.mutable_attend()->set_code(made.code());
    request.mutable_attend()->set_attendance(attendance);
    return outcome(as(name), request);
  }

  /// `subject` is a name, or the id of a game. Returns "ok", or the refusal's cause or code.
  std::string rule(v1::Ruling::Kind kind, const std::string& subject = "",
                   const std::function<void(v1::Ruling&)>& more = {},
                   const std::string& by = "host") {
    v1::ClientMessage request;
    request.mutable_arbitrate()->set_tournament_id(made.id());
    v1::Ruling& ruling = *request.mutable_arbitrate()->mutable_ruling();
    ruling.set_kind(kind);
    const bool is_of_a_game = kind == v1::Ruling::KIND_RESULT || kind == v1::Ruling::KIND_REPLAY;
    *(is_of_a_game ? ruling.mutable_game_id() : ruling.mutable_name()) = subject;
    if (more) more(ruling);
    const v1::ServerMessage reply = ask(as(by), request);
    if (reply.has_ok()) return "ok";
    return reply.error().cause() != v1::CAUSE_UNSPECIFIED
               ? v1::Cause_Name(reply.error().cause())
               : v1::ErrorCode_Name(reply.error().code());
  }
  std::string correct(const GameId& game, v1::Result result, const std::string& by = "host") {
    return rule(
        v1::Ruling::KIND_RESULT, game, [result](auto& each) { each.set_result(result); }, by);
  }

  v1::Entry entry(const std::string& name) {
    return last(as(name), v1::ServerMessage::kEntry).entry();
  }
  v1::Game game_of(const std::string& name) { return look(last_game(as(name)).id()); }
  /// "ann-bo", with X first; or nothing if they are not playing.
  std::string board_of(const std::string& name) {
    if (last_game(as(name)).id().empty()) return "";
    const v1::Game game = game_of(name);
    return game.has_ending() ? "" : game.a().player().name() + "-" + game.b().player().name();
  }
  /// They resign their game, whose id this returns.
  GameId loses(const std::string& name) {
    GameId id = last_game(as(name)).id();
    EXPECT_EQ(outcome(as(name), requests::resign(id)), "ok");
    return id;
  }

  v1::Tournament report() {
    return ask(as("reader"), requests::get_tournament(made.id())).tournament();
  }
  /// The games that are planned, by its report and by the list of tournaments: "4 4".
  std::string planned() {
    v1::ClientMessage list;
    list.mutable_list_tournaments();
    return fmt::format("{} {}", report().summary().games_planned(),
                       ask(as("reader"), list).tournament_list().tournaments(0).games_planned());
  }
  /// "1 ann 1.5, - bo 0.5"
  std::string standings() {
    std::string text;
    const v1::Tournament tournament = report();
    for (const auto& line : tournament.standings()) {
      text += fmt::format("{}{} {} {}", text.empty() ? "" : ", ",
                          line.has_rank() ? std::to_string(line.rank()) : "-", line.player().name(),
                          line.points());
    }
    return text;
  }

  std::map<std::string, Id> people;
  v1::TournamentSummary made;
  std::uint64_t nonce = 0;
};

}  // namespace inarow::server
