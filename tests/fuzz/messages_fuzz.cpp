// Sequences of client messages, against the real gateway and core. Random bytes would rarely name
// a game or a code, so most requests are built from what the server has said so far. The
// simulation's disk checks every write, and after one sequence in sixteen the real store must read
// them all back, which takes longer than many sequences do. Half of the clients speak JSON over a
// WebSocket.
#include <fuzzer/FuzzedDataProvider.h>

#include <ctime>
#include <numeric>

#include "bot/load/websocket_client.hpp"
#include "common/protocol/requests.hpp"
#include "server/gateway/gateway.hpp"
#include "server/websocket/json_mapping.hpp"
#include "tests/fuzz/json_text.hpp"
#include "tests/sim/disk.hpp"
#include "tests/sim/operator.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::sim {
namespace {

namespace websocket = load::websocket;
using server::ConnectionId;

/// Field 1000, as a string.
constexpr std::string_view unknown_field =
    "\xC2\x3E\x11"
    "a later version's";

/// Unlike the wall's, it does not count what else the machine is doing.
std::chrono::nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

class Fuzzed final : private server::Transport, private server::Storage {
 public:
  explicit Fuzzed(FuzzedDataProvider& input) : input_(input) {
    server::Limits& limits = options_.limits;
    limits.games = limits.seeks = 3;
    limits.invitations = limits.watches = limits.tournaments = 2;
    limits.tournament_games = 9;
    limits.hello_time = limits.heartbeat = limits.first_move_time = limits.untimed_move_time = 1s;
    limits.grace = limits.longest_grace = limits.restart_grace = limits.seek_time = 1s;
    limits.invitation_time = limits.offer_time = limits.rematch_time = limits.new_names.period = 1s;
    limits.new_names_in_the_long_run = limits.new_names;
    limits.chat_time = 1s;
    limits.guesses_per_address = limits.guesses_per_name = limits.spare_guesses = {3, 1s};
    limits.games_per_address = 5;
    limits.stored_kilobytes = {20, 1s};
    options_.registration.house_secret = "the token of everybody";
    restart();
  }

  /// Returns the processor time of its slowest step.
  std::chrono::nanoseconds run(bool reads_back) {
    while (input_.remaining_bytes() > 0) {
      step_began_ = thread_time();
      step();
      gateway_->end_pass(now_);
      if (pick(4) != 1) finish_storage();
      slowest_step_ = std::max(slowest_step_, thread_time() - step_began_);
    }
    if (reads_back) disk_.read_back();
    for (const ConnectionId id : std::exchange(open_, {})) gateway_->on_closed(id, now_);
    finish_storage();
    // After a game, a person is given some seconds before they can forfeit the next.
    for (int step = 0; step < 100 && gateway_->transient_entries() > disk_.reporting_addresses();
         ++step) {
      for (const std::string& id : disk_.events().endless())
        gateway_->on_order(server::order::Abort{id}, [](const auto& /*report*/) {}, now_);
      pass(300ms);
      finish_storage();
    }
    disk_.check_at_rest();
    require(gateway_->transient_entries() == disk_.reporting_addresses(),
            "all state is gone once everyone has left");
    return slowest_step_;
  }

 private:
  int pick(int count) { return input_.ConsumeIntegralInRange(0, count - 1); }
  std::string any_name() { return {static_cast<char>('a' + pick(3))}; }

  template <class Known>
  Known any_of(const std::vector<Known>& known) {
    return known.empty() ? Known()
                         : *(known.rbegin() + pick(std::min(3, static_cast<int>(known.size()))));
  }

  void restart() {
    server::Transport& transport = *this;
    server::Storage& storage = *this;
    gateway_.emplace(options_, world_, disk_.recover(), transport, storage, now_);
    batch_.clear();
    queries_.clear();
    open_.clear();
  }

  void pass(Millis time) {
    world_.run_for(time);
    gateway_->end_pass(now_ = world_.now());
  }

  void step() {
    const int client = pick(4);
    ConnectionId& id = clients_.at(client);
    const int kind = pick(32);
    if (kind == 31) return restart();
    if (kind == 30) {
      const auto order = any_order([this](int count) { return pick(count); }, {"a", "b", "c"},
                                   pick(2) == 1 ? any_of(tournaments_).id() : any_of(games_));
      if (!std::holds_alternative<server::order::Drain>(order))
        gateway_->on_order(order, [](const auto& /*report*/) {}, now_);
      return;
    }
    if (kind >= 28) return pass(Millis{pick(256)});
    if (!open_.contains(id)) {
      open_.insert(id = ConnectionId{++last_id_});
      using Carrier = server::Gateway::Carrier;
      const Carrier carrier = client < 2 ? Carrier::tcp : Carrier::websocket;
      if (carrier == Carrier::websocket) in_json_.insert(id);
      gateway_->on_opened(id, {.address = "192.0.2.1", .secure = true}, now_, carrier);
      v1::ClientMessage message;
      message.mutable_hello()->set_protocol_version(protocol_version);
      message.mutable_hello()->set_name(kind == 1 ? "" : any_name());
      message.mutable_hello()->set_token("the token of everybody");
      if (kind == 3) message.mutable_hello()->mutable_abilities();
      if (kind > 8) *message.mutable_hello()->mutable_abilities() = Abilities::all().write();
      message.mutable_hello()->set_shared(kind % 3 == 0);
      if (kind == 4) message.mutable_hello()->set_house_level("max");
      if (kind != 2) say(id, message);
    } else if (kind == 27) {
      open_.erase(id);
      gateway_->on_closed(id, now_);
    } else if (in_json_.contains(id) && kind == 24) {
      say_as_written(id, any_json(input_));
    } else if (in_json_.contains(id) && kind == 23) {
      say_as_written(id,
                     mutated(pick(2) == 1 ? any_json(input_) : json_of(request(pick(23))), input_));
    } else if (kind == 26) {
      gateway_->on_bytes(id, input_.ConsumeRandomLengthString(), now_);
    } else {
      v1::ClientMessage message = request(kind);
      edit_seek(message, [this](auto& body) { body.set_renewal(pick(8) == 1); });
      if (kind == 25) message.MergeFromString(input_.ConsumeRandomLengthString());
      if (kind == 24) add_unknown_field(message = request(pick(20)));
      make_harmless(message);
      say(id, message);
    }
  }

  /// Returns whether there was anything to change.
  bool make_harmless(v1::ClientMessage& message) {
    const std::string before = message.SerializeAsString();
    // So that every tournament ends in the time that is left.
    if (message.has_create_tournament()) {
      v1::TournamentSettings& plan = *message.mutable_create_tournament()->mutable_settings();
      plan.set_no_show_ms(200);
      plan.set_start_unix_ms(std::min(plan.start_unix_ms(), world_.unix_ms() + 500));
      plan.set_break_ms(std::min(plan.break_ms(), 300U));
      plan.set_duration_ms(std::min(plan.duration_ms(), 2000U));
    }
    if (message.arbitrate().ruling().break_ms() > 300)
      message.mutable_arbitrate()->mutable_ruling()->set_break_ms(300);
    // Seek ids are trusted to be random, and the disk holds them to be distinct.
    edit_seek(message, [this](auto& body) { body.set_seek_id(++last_id_); });
    return message.SerializeAsString() != before;
  }

  void say(ConnectionId id, const v1::ClientMessage& message) {
    if (in_json_.contains(id)) return say_text(id, json_of(message));
    gateway_->on_bytes(id, framed(message), now_);
  }

  void say_as_written(ConnectionId id, const std::string& text) {
    v1::ClientMessage message;
    const auto bytes = server::client_message_from_json(text);
    if (bytes && message.ParseFromString(*bytes) && make_harmless(message)) return say(id, message);
    say_text(id, text);
  }

  void say_text(ConnectionId id, std::string_view text) {
    const std::string bytes =
        websocket::frame(websocket::Opcode::text, text.substr(0, most_json_bytes));
    // Writing it was not the server's work.
    step_began_ = thread_time();
    gateway_->on_bytes(id, bytes, now_);
  }

  /// At any depth. The server must neither store it nor send it on.
  void add_unknown_field(v1::ClientMessage& message) {
    std::vector<google::protobuf::MessageLite*> parts{&message};
    const auto add_settings = [&parts](v1::Settings* game) {
      parts.insert(parts.end(), {game, game->mutable_ruleset(), game->mutable_clock()});
    };
    if (message.has_seek()) add_settings(message.mutable_seek()->mutable_settings());
    if (message.has_invite()) add_settings(message.mutable_invite()->mutable_settings());
    if (message.has_move()) parts.push_back(message.mutable_move()->mutable_cell());
    if (message.has_arbitrate()) parts.push_back(message.mutable_arbitrate()->mutable_ruling());
    if (message.has_create_tournament()) {
      v1::TournamentSettings& plan = *message.mutable_create_tournament()->mutable_settings();
      parts.push_back(&plan);
      add_settings(plan.mutable_game());
      if (plan.has_sprt()) parts.push_back(plan.mutable_sprt());
      for (v1::Opening& opening : *plan.mutable_openings()) {
        parts.insert(parts.end(), {&opening, opening.mutable_moves(0)});
      }
    }
    parts[pick(static_cast<int>(parts.size()))]->MergeFromString(std::string(unknown_field));
  }

  Settings any_settings() {
    const bool other = pick(4) == 1;
    const int opening = pick(6);
    const Variant variant = Variant()
                                .with(Rule::gravity, other)
                                .with(Rule::pie, opening == 1)
                                .with(Rule::swap2, opening == 2);
    return {Ruleset::make(3, 3, 3, variant).value(), {Millis{other ? 300 : 0}}, pick(3) == 1};
  }

  v1::ClientMessage any_choice(const GameId& game) {
    auto message = requests::move(game, revisions_[game], static_cast<ChoiceKind>(pick(5)));
    message.mutable_move()->set_count(pick(3));
    for (int more = pick(3); more > 0; --more)
      *message.mutable_move()->add_offers() = wire::write(Cell{pick(3), pick(3)});
    return message;
  }

  v1::ClientMessage request(int kind) {
    const GameId game = any_of(games_);
    switch (kind) {
      case 0: return requests::seek(any_settings());
      case 1: return requests::seek(any_settings(), any_name());
      case 2: {
        Settings settings = any_settings();
        settings.best_of = pick(3);
        return requests::invite(settings);
      }
      case 3: return requests::accept_code(any_of(listings_).code());
      case 4: return requests::accept_listing(any_of(listings_).listing_id());
      case 5: return requests::cancel(SeekId{any_of(listings_).seek_id()});
      case 6: return requests::decline(any_of(listings_).listing_id());
      case 7: return requests::resign(game);
      case 8: return requests::abort(game);
      case 9: {
        auto message = requests::offer(game, static_cast<v1::OfferKind>(pick(5)));
        if (pick(4) == 1)
          *message.mutable_make_offer()->mutable_new_terms() = wire::write(any_settings());
        return message;
      }
      case 10: {
        auto message = requests::answer(game, any_of(offers_), pick(4) != 1);
        message.mutable_answer_offer()->set_knows_terms(pick(4) != 1);
        return message;
      }
      case 11: return requests::say(game, input_.ConsumeRandomLengthString(8));
      case 12: return requests::watch(game);
      case 13: return requests::unwatch(game);
      case 14: return requests::list_seeks({input_.ConsumeRandomLengthString(2), pick(3)});
      case 15: return requests::list_players({input_.ConsumeRandomLengthString(2), pick(3)});
      case 16: return requests::list_live_games({game, pick(3)});
      case 17: return requests::export_games();
      case 18:
        return requests::move(game, static_cast<Revision>(pick(12)), Cell{pick(5) - 1, pick(4)});
      case 19:
      case 22: return tournament_request(game);
      case 21: return page_request(game);
      case 20: return any_choice(game);
      default: return requests::move(game, revisions_[game], Cell{pick(3), pick(3)});
    }
  }

  v1::ClientMessage account_request(const GameId& game) {
    const auto secret = [this] { return "a secret of " + any_name() + "'s own"; };
    const std::string name = any_name();
    v1::ClientMessage message;
    switch (pick(14)) {
      case 0: return test::make_link(secret());
      case 1: return test::with_code(name, secret(), secret());
      case 2: return test::set_password(secret(), secret(), pick(2) == 1);
      case 3: return test::with_password(name, secret(), secret());
      case 4: return test::get_account();
      case 5: return test::sign_out(any_of(devices_));
      case 6: return test::delete_account(secret());
      case 7: return test::block(name, pick(3) == 1);
      case 8: return test::shun_strangers(pick(2) == 1, pick(2) == 1);
      case 9: return test::file_report(name, input_.ConsumeRandomLengthString(8), game);
      case 10: message.mutable_list_reports()->set_after(pick(2)); break;
      case 11: message.mutable_list_actions()->set_before(pick(4)); break;
      case 12: message.mutable_get_record()->set_name(name); break;
      default:
        return test::moderate(static_cast<v1::Moderate::Verb>(pick(11)), name,
                              pick(2) == 1 ? secret() : any_name(), pick(3));
    }
    return message;
  }

  v1::ClientMessage page_request(const GameId& game) {
    if (pick(2) == 1) return account_request(game);
    v1::ClientMessage message;
    switch (pick(10)) {
      case 0: message.mutable_rename()->set_name(any_name() + any_name()); break;
      case 1: return requests::look_up(any_of(listings_).code());
      case 2: message.mutable_follow_lobby(); break;
      case 3: message.mutable_unfollow()->set_tournament_id(any_of(tournaments_).id()); break;
      case 4: message.mutable_get_profile()->set_name(any_name()); break;
      case 5: message.mutable_analyse()->set_hint_game_id(game); break;
      case 6: message.mutable_analyse()->set_review_game_id(game); break;
      case 7: {
        v1::Study::Lines& lines = *message.mutable_analyse()->mutable_study()->mutable_lines();
        *lines.mutable_position()->mutable_ruleset() = wire::write(any_settings().rules);
        break;
      }
      case 8:
        *message.mutable_play_out()->mutable_ruleset() = wire::write(any_settings().rules);
        for (int more = pick(11); more > 0; --more) {
          *message.mutable_play_out()->add_moves() =
              (pick(4) == 1 ? any_choice(game) : requests::move(game, {}, Cell{pick(4), pick(3)}))
                  .move();
        }
        break;
      default: return requests::seek(any_settings(), "computer-max");
    }
    return message;
  }

  std::string any_season() { return pick(2) == 1 ? "" : "Season " + any_name(); }

  v1::Ruling any_ruling(const GameId& game) {
    v1::Ruling ruling;
    ruling.set_kind(static_cast<v1::Ruling::Kind>(pick(v1::Ruling::Kind_MAX + 2)));
    ruling.set_name(any_name());
    if (pick(4) != 1) ruling.set_game_id(game);
    ruling.set_result(static_cast<v1::Result>(pick(v1::Result_MAX + 2)));
    ruling.set_round(pick(4) - 1);
    ruling.set_break_ms(100 * pick(3));
    if (pick(4) == 1) ruling.set_note(input_.ConsumeRandomLengthString(8));
    return ruling;
  }

  v1::TournamentSettings any_plan(const std::string& earlier) {
    v1::TournamentSettings plan;
    plan.set_format(static_cast<v1::Format>(pick(v1::Format_MAX + 2)));
    *plan.mutable_game() = wire::write(any_settings());
    // Mostly, a setting comes with the format that has it.
    const auto suits = [&](v1::Format format) {
      return (plan.format() == format) != (pick(16) == 1);
    };
    plan.set_games(pick(3));
    plan.set_size(pick(4));
    plan.set_concurrency(pick(2));
    plan.set_listed(pick(2) == 1);
    plan.set_season(any_season());
    if (pick(4) == 1) plan.set_start_unix_ms(world_.unix_ms() + 100 * std::int64_t{pick(5) - 1});
    if (pick(4) == 1) plan.set_break_ms(200);
    if (pick(8) == 1) plan.set_description(input_.ConsumeRandomLengthString(8));
    if (pick(4) == 1) *plan.add_openings()->add_moves() = wire::write(Cell{2, pick(3)});
    if (suits(v1::FORMAT_MATCH) && pick(2) == 1) plan.mutable_sprt()->set_elo1(100);
    if (suits(v1::FORMAT_SWISS)) plan.set_rounds(pick(4));
    if (suits(v1::FORMAT_ARENA)) plan.set_duration_ms(500 * (1 + pick(4)));
    if (!suits(v1::FORMAT_KNOCKOUT)) return plan;
    plan.set_playoffs(pick(3));
    if (pick(2) == 1) plan.set_seeded_by(earlier);
    if (pick(4) == 1) plan.set_top(pick(4));
    return plan;
  }

  v1::ClientMessage tournament_request(const GameId& game) {
    const v1::TournamentSummary known = any_of(tournaments_);
    v1::ClientMessage message;
    switch (pick(16)) {
      case 0: return requests::start_tournament(known.id());
      case 1: return requests::stop_tournament(known.id());
      case 2: return requests::follow_tournament(known.id());
      case 3: return requests::remove_entrant(known.id(), any_name());
      case 4: message.mutable_get_season()->set_name(any_season()); break;
      case 5:
      case 6: return requests::create_tournament(pick(4), any_plan(known.id()));
      case 7:
      case 8:
      case 9:
        message.mutable_arbitrate()->set_tournament_id(known.id());
        *message.mutable_arbitrate()->mutable_ruling() = any_ruling(game);
        break;
      case 10:
      case 11:
      case 12:
        message.mutable_attend()->set_tournament_id(known.id());
        if (pick(4) != 1) message.mutable_attend()->set_code(known.code());
        message.mutable_attend()->set_attendance(
            pick(2) == 0 ? v1::ATTENDANCE_PRESENT
                         : static_cast<v1::Attendance>(pick(v1::Attendance_MAX + 2)));
        break;
      default: return requests::accept_code(known.code());
    }
    return message;
  }

  void finish_storage() {
    if (!batch_.empty()) {
      for (const server::Write& write : batch_) {
        const auto* const row = std::get_if<server::TournamentRow>(&write);
        require(row == nullptr ||
                    row->plan.SerializeAsString().find(unknown_field) == std::string::npos,
                "no unknown field is stored");
      }
      // Who was charged for what time is the simulation's concern, and is not checked here.
      disk_.apply(std::exchange(batch_, {}), 1h, 0ms);
      gateway_->on_committed(now_);
    }
    for (const ConnectionId id : std::exchange(draining_, {})) gateway_->on_drained(id, now_);
    for (server::Query& query : std::exchange(queries_, {})) {
      gateway_->on_answer(disk_.answer(std::move(query)), now_);
    }
    gateway_->end_pass(now_);
  }

  std::size_t send(ConnectionId id, std::string_view bytes, Audience /*audience*/) override {
    require(open_.contains(id), "nothing is sent on a closed connection");
    if (bytes.starts_with("HTTP/")) return 0;
    require(bytes.find(unknown_field) == bytes.npos, "no unknown field is sent on");
    v1::ServerMessage message;
    if (!in_json_.contains(id)) {
      require(parse_frame(FrameDecoder(1 << 20).next(bytes).value().value(), message),
              "what the server sends can be read");
    } else if (const auto [opcode, payload] = websocket::take_frame(bytes).value();
               opcode == websocket::Opcode::text) {
      require(read_json(payload, message), "the JSON that the server sends can be read");
    }
    if (message.has_game()) {
      require(wire::replay(message.game()).has_value(), "a snapshot is a legal game");
      games_.push_back(message.game().id());
      revisions_[message.game().id()] = Revision{message.game().revision()};
    }
    if (message.has_moved())
      revisions_[message.moved().game_id()] = Revision{message.moved().revision()};
    if (message.has_chose())
      revisions_[message.chose().game_id()] = Revision{message.chose().revision()};
    if (message.has_seek_opened()) listings_.push_back(message.seek_opened());
    if (message.has_tournament_created()) tournaments_.push_back(message.tournament_created());
    for (const auto& device : message.account().devices()) devices_.push_back(device.id());
    if (message.has_offered()) offers_.push_back(message.offered().offer());
    return 0;
  }

  void close(ConnectionId id) override {
    require(open_.erase(id) == 1, "a connection is closed once");
  }
  std::size_t unsent_bytes(ConnectionId /*id*/) override { return 0; }
  void await_drain(ConnectionId id) override { draining_.push_back(id); }
  void set_reading(bool /*reading*/) override {}
  void set_reading(ConnectionId /*id*/, bool /*reading*/) override {}
  Instant stopwatch() override { return now_; }
  void commit(std::vector<server::Write> batch) override { batch_ = std::move(batch); }
  void query(server::Query query) override { queries_.push_back(std::move(query)); }

  FuzzedDataProvider& input_;
  Coverage coverage_;
  World world_{1, coverage_};
  Instant now_ = world_.now();
  std::chrono::nanoseconds step_began_{};
  std::chrono::nanoseconds slowest_step_{};
  Disk disk_;
  server::CoreOptions options_;
  std::optional<server::Gateway> gateway_;
  std::array<ConnectionId, 4> clients_{};
  std::set<ConnectionId> open_;
  std::set<ConnectionId> in_json_;
  std::uint64_t last_id_ = 0;
  std::vector<server::Write> batch_;
  std::vector<server::Query> queries_;
  std::vector<ConnectionId> draining_;
  std::vector<GameId> games_;
  std::map<GameId, Revision> revisions_;
  std::vector<v1::Listing> listings_;
  std::vector<v1::Offer> offers_;
  std::vector<std::string> devices_;
  std::vector<v1::TournamentSummary> tournaments_;
};

}  // namespace
}  // namespace inarow::sim

// By default ASan spends more on the history of each allocation, and on fresh pages, than the
// server does on its work. ASAN_OPTIONS overrides this, for looking into a failure.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() {
  return "malloc_context_size=0:quarantine_size_mb=8";
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace inarow::sim;
  const auto is_quick = [data, size] {
    FuzzedDataProvider input(data, size);
    return Fuzzed(input).run(std::accumulate(data, data + size, 0U) % 16 == 0) <=
           std::chrono::milliseconds{20};
  };
  // A busy machine slows a thread down now and then, so an input must be slow twice.
  require(is_quick() || INAROW_TIMED == 0 || is_quick(), "no message takes over 20 ms");
  return 0;
}
