#include "tests/web/site.hpp"

#include "server/store/data_folder.hpp"
#include "tests/support/games.hpp"

namespace inarow::test {
namespace {

v1::ServerMessage next_message(RawSocket& socket) {
  v1::ServerMessage message;
  parse_frame(socket.read_frame().value(), message);
  return message;
}

}  // namespace

void Site::SetUp() {
  // The players here answer no heartbeat.
  serve({"--trust", "127.0.0.1", "--heartbeat", "10m", "--first-move-time", "10m"});
  start_web();
}

server::WebBackend Site::backend() {
  return {server::DataFolder::database_in(folder / "data"), Address::parse(address).value(),
          [this] { return draining ? failure("draining") : Parsed<void>(); },
          [] { return std::string("inarow_moves_total 7\n"); }, [](const server::Upgrade&) {}};
}

void Site::start_web() {
  web.emplace(server::WebOptions{web_address_}, backend());
  web_address_ = web->address();
}

v1::ServerMessage Site::ask(const std::string& name, const v1::ClientMessage& request) {
  const auto [player, is_new] = players_.try_emplace(name, address);
  if (is_new) player->second.ask(hello(name));
  v1::ServerMessage reply = player->second.ask(request);
  EXPECT_FALSE(reply.has_error()) << reply.error().reason();
  return reply;
}

GameId Site::begin(std::string_view rules, bool is_private) {
  const Settings settings{rules_of(rules), TimeControl::parse("5+0").value(), !is_private};
  const auto numbered = [this](v1::ClientMessage request) {
    edit_seek(request, [this](auto& seek) { seek.set_seek_id(++last_seek_); });
    return request;
  };
  if (is_private) {
    ask("ann", requests::list_seeks());
    v1::ClientMessage invite = numbered(requests::invite(settings));
    invite.set_request_id(1);
    players_.at("ann").send(framed(invite));
    for (code.clear(); code.empty();) code = next_message(players_.at("ann")).seek_opened().code();
    players_.at("ann").answer();
  } else {
    ask("ann", numbered(requests::seek(settings)));
  }
  ask("bo", numbered(is_private ? requests::accept_code(code) : requests::seek(settings)));
  v1::ServerMessage message;
  while (!message.has_game()) message = next_message(players_.at("ann"));
  seated = {message.game().a().player().name(), message.game().b().player().name()};
  game_.emplace(settings.rules);
  return id_ = message.game().id();
}

void Site::play(const std::string& moves) {
  std::istringstream words(moves);
  for (std::string word; words >> word;) {
    const Cell cell = parse_cell(word, *game_).value();
    ask(seated[game_->to_move()], requests::move(id_, static_cast<Revision>(game_->plies()), cell));
    ASSERT_TRUE(game_->play(cell));
  }
}

GameId Site::finish_a_game(bool is_private) {
  GameId id = begin("tictactoe", is_private);
  play("a3 a1 b3 b1 c3");
  return id;
}

v1::TournamentSummary Site::hold_a_tournament(const std::string& title) {
  v1::TournamentSettings settings;
  settings.set_title(title);
  settings.set_format(v1::FORMAT_ROUND_ROBIN);
  settings.set_size(2);
  *settings.mutable_game() = wire::write(Settings{});
  v1::TournamentSummary created =
      ask("teacher", requests::create_tournament(1, settings)).tournament_created();
  const auto enter = [&](const std::string& name) -> Process& {
    return start(
        {"inarow-bot", "play", address + "/" + created.code(), "--name", name, "--seed", "1"},
        name);
  };
  for (Process* bot : {&enter("cy"), &enter("dee")}) EXPECT_EQ(bot->wait(), 0) << bot->errors();
  return created;
}

HttpReply Site::get(const std::string& target) const {
  return send_to(web_address_, request_for(target));
}

Json Site::api(const std::string& route, int status) const {
  const HttpReply reply = get("/api/v1" + route);
  EXPECT_EQ(reply.status, status) << route << ": " << reply.body;
  return Json::parse(reply.body);
}

std::vector<std::string> Site::all_of(const std::string& route, const std::string& list,
                                      const std::string& field, int size) const {
  const std::string query = route + "?size=" + std::to_string(size) + "&cursor=";
  std::vector<std::string> values;
  for (Json next = ""; !next.is_null();) {
    std::string cursor = next;
    std::ranges::replace(cursor, ' ', '+');
    const Json page = api(query + cursor);
    for (const Json& entry : page.at(list)) values.push_back(entry.at(Json::json_pointer(field)));
    next = page.at("next");
  }
  return values;
}

}  // namespace inarow::test
