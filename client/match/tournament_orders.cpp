#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "client/match/tournament_call.hpp"
#include "client/model/blocking_client.hpp"
#include "client/model/tournament_view.hpp"
#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "common/remote/options.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// Sends `request`, and prints how the tournament then stands.
void give_order(const TournamentCall& call, BlockingClient& server, v1::ClientMessage request) {
  server.ask(std::move(request));
  call.print(server.ask(requests::get_tournament(call.id)).tournament().summary());
}

/// For an organiser or an arbiter. `request_for` is called once the options have been read.
template <class RequestFor>
void run_as_order(cli::Command& command, const std::shared_ptr<TournamentCall>& call,
                  const RequestFor& request_for) {
  call->add_organiser(command);
  command.runs([call, request_for] {
    BlockingClient server(call->as_organiser());
    give_order(*call, server, request_for(call->id));
    return cli::exit_done;
  });
}

void add_order(cli::Command& parent, const char* verb, const char* summary,
               v1::ClientMessage (*request_for)(const std::string&)) {
  const auto call = std::make_shared<TournamentCall>();
  cli::Command command = call->add_verb(parent, verb, summary, " ID");
  call->add_id(command).required();
  run_as_order(command, call, request_for);
}

/// What a ruling takes after the tournament's id.
enum class Subject : std::uint8_t { nothing, time, player, game };

struct RulingVerb {
  const char* word;
  v1::Ruling::Kind kind;
  Subject subject;
  const char* example;
  const char* summary;
};

constexpr auto ruling_verbs = std::to_array<RulingVerb>({
    {"pause", v1::Ruling::KIND_PAUSE, Subject::nothing, "", "Let no new game start"},
    {"resume", v1::Ruling::KIND_RESUME, Subject::nothing, "", "End the pause"},
    {"break", v1::Ruling::KIND_BREAK, Subject::time, " 10m", "Set the break between rounds"},
    {"admit", v1::Ruling::KIND_ADMIT, Subject::player, " ann", "Let a latecomer into a Swiss"},
    {"bye", v1::Ruling::KIND_HALF_BYE, Subject::player, " ann --round 3",
     "Let a player sit a round of a Swiss out, for half the points"},
    {"result", v1::Ruling::KIND_RESULT, Subject::game, " GAME_ID Draw",
     "Set what a game counts as"},
    {"replay", v1::Ruling::KIND_REPLAY, Subject::game, " GAME_ID", "Have a game played again"},
    {"remove", v1::Ruling::KIND_REMOVE, Subject::player, " ann", "Take an entrant out, for good"},
    {"appoint", v1::Ruling::KIND_APPOINT, Subject::player, " ann", "Make a player an arbiter"},
    {"dismiss", v1::Ruling::KIND_DISMISS, Subject::player, " ann", "Undo an appointment"},
});

Parsed<v1::Result> parse_ruled_result(std::string_view text) {
  constexpr std::array<std::string_view, 4> names{"a", "b", "draw", "void"};
  if (const auto index = named<int>(names, ascii_lower(text)))
    return static_cast<v1::Result>(v1::RESULT_A + *index);
  return failure(in_quotes(text) + " is not A, B, Draw or Void");
}

void add_ruling(cli::Command& parent, const RulingVerb& verb) {
  struct Call : TournamentCall {
    v1::Ruling ruling;
    Millis time{};
    v1::Result result = v1::RESULT_UNSPECIFIED;
    std::uint32_t round = 0;
  };
  const auto call = std::make_shared<Call>();
  v1::Ruling& ruling = call->ruling;
  ruling.set_kind(verb.kind);
  cli::Command command =
      call->add_verb(parent, verb.word, verb.summary, std::string(" ID") + verb.example);
  call->add_id(command).required();
  if (verb.subject == Subject::time)
    command.option("TIME", "", "Such as 10m, or 0 for none", call->time, parse_duration).required();
  if (verb.subject == Subject::player)
    command.option("PLAYER", "", "Their name", *ruling.mutable_name(), parse_name).required();
  if (verb.subject == Subject::game)
    command.option("GAME_ID", "", "As show --games lists it", *ruling.mutable_game_id(), parse_id)
        .required();
  if (verb.kind == v1::Ruling::KIND_RESULT)
    command
        .option("RESULT", "", "A (X wins), B (O wins), Draw or Void", call->result,
                parse_ruled_result)
        .required();
  if (verb.kind == v1::Ruling::KIND_HALF_BYE)
    command.option("--round", "N", "The round [the next]", call->round, cli::integer(1U, 100U));
  command.option("--note", "TEXT", "The reason, which everyone can read", *ruling.mutable_note(),
                 [](std::string_view text) { return cli::text(printable(text)); });
  run_as_order(command, call, [call](const std::string& id) {
    // An older server knows this request alone.
    if (call->ruling.kind() == v1::Ruling::KIND_REMOVE && call->ruling.note().empty())
      return requests::remove_entrant(id, call->ruling.name());
    v1::ClientMessage request = requests::on_tournament(&v1::ClientMessage::mutable_arbitrate, id);
    v1::Ruling& sent = *request.mutable_arbitrate()->mutable_ruling() = call->ruling;
    sent.set_break_ms(wire::write(call->time));
    sent.set_result(call->result);
    sent.set_round(call->round);
    return request;
  });
}

int say_attendance(TournamentCall& call, v1::Attendance attendance) {
  const Address& address = call.client.address;
  if (call.id.empty() && address.code.empty()) {
    cli::print_error("inarow: give the tournament's ID, or its code in the address");
    return cli::exit_usage;
  }
  ClientOptions player = user_on(address.without_code(), call.client.name);
  player.registration_key = call.client.registration_key;
  player.shared = true;
  player.claims_no_name = attendance != v1::ATTENDANCE_PRESENT;
  BlockingClient server(player);
  if (call.id.empty())
    call.id = server.ask(requests::look_up(address.code)).invitation().tournament_id();
  if (call.id.empty()) throw std::runtime_error("that code is not a tournament's");
  give_order(call, server, attend_request(call.id, address.code, attendance));
  if (const v1::Entry& entry = server.entry(call.id); entry.has_summary())
    cli::print_error(entry_text(entry, unix_ms_now()));
  if (attendance == v1::ATTENDANCE_PRESENT) {
    cli::print_error("To be there for your games: " + command_for("join", address.without_code()) +
                     " --name " + server.welcome().name());
  }
  return cli::exit_done;
}

void add_attendance(cli::Command& parent, const char* verb, const char* summary,
                    v1::Attendance attendance) {
  const auto call = std::make_shared<TournamentCall>();
  cli::Command command = call->add_verb(parent, verb, summary, " ID");
  call->add_id(command);
  command.option("--name", "NAME", "Your name [your usual one there, or your login name]",
                 call->client.name, parse_name);
  add_key_option(command, call->client);
  command.runs([call, attendance] { return say_attendance(*call, attendance); });
}

}  // namespace

void add_tournament_orders(cli::Command& parent) {
  add_attendance(parent, "enter", "Put your name down, or end a rest; ADDRESS/CODE needs no ID",
                 v1::ATTENDANCE_PRESENT);
  add_attendance(parent, "rest", "Take no game for now", v1::ATTENDANCE_RESTING);
  add_attendance(parent, "withdraw", "Leave it; your results stand", v1::ATTENDANCE_WITHDRAWN);
  add_order(parent, "start", "Close the entry and start the games", requests::start_tournament);
  add_order(parent, "stop",
            "Call it off; finished games stand, and rated ones under way are played out",
            requests::stop_tournament);
  for (const RulingVerb& verb : ruling_verbs) add_ruling(parent, verb);
}

}  // namespace inarow::client
