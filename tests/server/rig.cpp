#include "tests/server/rig.hpp"

#include "server/core/accounts/passwords.hpp"

namespace inarow::server {
namespace {

class NeedsItsStore final : public testing::Environment {
  void SetUp() override {
    if (!test::TestDatabase::is_postgres() || test::postgres_url()) return;
    // CTest goes by these words, which GoogleTest prints only for a single test.
    GTEST_SKIP() << "[  SKIPPED ] no PostgreSQL is running; scripts/test starts one";
  }
};

[[maybe_unused]] const auto* const store_check =
    testing::AddGlobalTestEnvironment(new NeedsItsStore);

}  // namespace

Settings settings_of(const char* game, const char* clock, bool rated) {
  return {test::rules_of(game), TimeControl::parse(clock).value(), rated};
}

v1::ClientMessage hello(const std::string& name, const std::string& token) {
  v1::ClientMessage message;
  message.mutable_hello()->set_protocol_version(protocol_version);
  message.mutable_hello()->set_name(name);
  message.mutable_hello()->set_token(token);
  message.mutable_hello()->set_attended(true);
  return message;
}

v1::ClientMessage house_hello(const std::string& secret) {
  v1::ClientMessage message = hello("", secret);
  message.mutable_hello()->set_house_level("max");
  return message;
}

void Rig::restart() {
  archive_.reset();
  Store& store = database.open();
  archive_ = std::make_unique<Archive>(store.source());
  Environment& environment = *this;
  core_ = std::make_unique<Core>(options, environment, store.take_recovered(), now_);
  held_.clear();
}

Core& Rig::core() {
  if (!core_) restart();
  return *core_;
}

Answer Rig::answer_to(const Query& query) {
  if (query.password) return check_password(query, {.passes = 1, .bytes = 8192});
  return archive_->serve(query);
}

void Rig::release_queries() {
  holds_queries = false;
  for (const Query& query : std::exchange(held_, {})) core().on_answer(answer_to(query), now_);
  settle();
}

void Rig::settle() {
  while (!core().effects().writes.empty() || !core().effects().outputs.empty()) {
    Effects effects = std::exchange(core().effects(), {});
    if (!effects.writes.empty()) database.store().commit(effects.writes);
    writes_ += effects.writes.size();
    if (!effects.writes.empty()) now_ += commit_time;
    for (Output& output : effects.outputs) {
      if (auto* send = std::get_if<Send>(&output)) {
        send->spectators.insert(send->spectators.end(), {send->to.a, send->to.b});
        for (const Id id : send->spectators) inbox[id].push_back(send->message);
      } else if (const auto* turn = std::get_if<TurnStart>(&output)) {
        core().start_turn(*turn, now_);
      } else if (const auto* query = std::get_if<Query>(&output)) {
        holds_queries ? held_.push_back(*query) : core().on_answer(answer_to(*query), now_);
      } else if (const auto* wait = std::get_if<AwaitReader>(&output)) {
        awaited_.insert(wait->connection);
      } else if (const auto* dismiss = std::get_if<Dismiss>(&output)) {
        dismissed[dismiss->connection] = dismiss->cause;
      }
    }
  }
}

Rig::Id Rig::connect(const Origin& origin) {
  const Id id{++last_id_};
  core().connect(id, origin);
  return id;
}

Rig::Id Rig::sign_in(const std::string& name) {
  const Id id = connect();
  EXPECT_EQ(outcome(id, hello(name)), "ok");
  return id;
}

Rig::Id Rig::open_house() {
  const Id id = connect({"127.0.0.1"});
  EXPECT_EQ(outcome(id, house_hello()), "ok");
  return id;
}

void Rig::disconnect(Id id) {
  core().disconnect(id, now_);
  settle();
}

void Rig::pass(Millis time) {
  const Instant end = now_ + time;
  while (core().next_deadline() <= end) {
    core().expire(now_ = std::max(now_, core().next_deadline()));
    settle();
  }
  now_ = std::max(now_, end);
}

bool Rig::read_on(Id id) {
  if (awaited_.erase(id) == 0) return false;
  core().send_more(id, now_);
  settle();
  return true;
}

std::uint32_t Rig::send(Id id, v1::ClientMessage request) {
  const auto number = static_cast<std::uint32_t>(++last_id_);
  request.set_request_id(number);
  edit_seek(request, [number](auto& body) {
    if (body.seek_id() == 0) body.set_seek_id(number);
  });
  core().handle(id, request, now_);
  settle();
  return number;
}

v1::ServerMessage Rig::ask(Id id, v1::ClientMessage request) {
  const std::uint32_t number = send(id, std::move(request));
  std::vector<v1::ServerMessage> replies;
  std::ranges::copy_if(inbox[id], std::back_inserter(replies),
                       [number](const auto& message) { return message.request_id() == number; });
  EXPECT_EQ(replies.size(), 1U) << "every request gets one reply";
  return replies.at(0);
}

std::string Rig::outcome(Id id, v1::ClientMessage request) {
  const std::size_t before = writes_;
  const v1::ServerMessage reply = ask(id, std::move(request));
  if (!reply.has_error()) return "ok";
  EXPECT_EQ(writes_, before) << "a refusal changes nothing";
  EXPECT_NE(reply.error().reason(), "");
  return code_name(reply.error().code());
}

Parsed<Report> Rig::order(const OrderWords& words) {
  const std::size_t before = writes_;
  auto report = read_order(words).and_then(
      [this](const Order& read) { return core().administer(read, now_); });
  settle();
  EXPECT_TRUE(report || writes_ == before) << "a failed order changes nothing";
  return report;
}

GameId Rig::pair(Id first, Id second, const Settings& settings) {
  EXPECT_EQ(outcome(first, requests::seek(settings)), "ok");
  EXPECT_EQ(outcome(second, requests::seek(settings)), "ok");
  return last_game(second).id();
}

Rig::Pair Rig::start(const Settings& settings) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  return {ann, bo, pair(ann, bo, settings)};
}

v1::Game Rig::look(const GameId& game) {
  const Id guest = sign_in("");
  v1::Game snapshot = ask(guest, requests::watch(game)).game();
  disconnect(guest);
  return snapshot;
}

std::string Rig::try_move(Id id, const GameId& game, Cell cell) {
  return outcome(id, requests::move(game, Revision{look(game).revision()}, cell));
}

void Rig::play(const Pair& pair, const std::string& moves) {
  std::istringstream words(moves);
  for (std::string word; words >> word;) {
    const Game game = wire::replay(look(pair.game)).value();
    const Id mover = game.to_move() == Side::a ? pair.a : pair.b;
    ASSERT_EQ(try_move(mover, pair.game, parse_cell(word, game).value()), "ok") << word;
  }
}

std::string Rig::ending(const GameId& game) {
  const auto end = wire::read(look(game).ending());
  if (!end) return "in play";
  return std::string(to_string(end->result)) + " " + std::string(to_string(end->reason));
}

v1::ServerMessage Rig::last(Id id, v1::ServerMessage::BodyCase kind) {
  v1::ServerMessage found;
  for (const v1::ServerMessage& message : inbox[id]) {
    if (message.body_case() == kind) found = message;
  }
  return found;
}

}  // namespace inarow::server
