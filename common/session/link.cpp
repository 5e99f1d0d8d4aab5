#include "common/session/link.hpp"

#include <fmt/format.h>

#include "common/protocol/abilities.hpp"
#include "common/session/sanitise.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

constexpr Millis connect_limit = 10s;
/// Silent for this long, the server is pinged; for as long again, it is taken for lost.
constexpr Millis quiet_limit = 12s;
constexpr Millis first_back_off = 50ms;
constexpr Millis longest_back_off = 2s;
/// A connection that ends sooner after its welcome counts as one more failure.
constexpr Millis steady_after = 1s;

Refusal with_way_back(Refusal refusal) {
  refusal.reason += ". To sign in again, use inarow login";
  return refusal;
}

}  // namespace

Link::Link(Line& line, Observer& observer, LinkOptions options)
    : line_(line),
      observer_(observer),
      options_(std::move(options)),
      random_(options_.seed),
      instance_(random_()) {}

void Link::start(Instant now) {
  hope(now);
  dial(now);
}

// Among several servers, one may be handing over to another at this moment.
void Link::hope(Instant now) {
  give_up_at_ = now + connect_limit;
  hoping_until_ = options_.hosts > 1 ? now + 2s : now;
}

void Link::stop() {
  state_ = State::stopped;
  deadline_ = never;
  line_.hang_up();
}

void Link::fail(const Refusal& cause) {
  if (state_ == State::stopped) return;
  stop();
  observer_.on_failed(cause);
}

void Link::fail_unintelligible() {
  fail({v1::ERROR_CODE_BAD_FRAME,
        fmt::format("{} does not speak the inarow protocol. Check the address and the port",
                    options_.server)});
}

void Link::dial(Instant now) {
  state_ = State::dialling;
  deadline_ = now + connect_limit;
  line_.dial();
}

void Link::drop(const std::string& cause, Instant now) {
  const bool was_online = online();
  if (was_online) give_up_at_ = now + options_.patience;
  if (was_online && now >= welcomed_at_ + steady_after) failures_ = 0;
  // A server that was never there is reported at once; one that has gone may be restarting.
  if ((!ever_connected_ && now >= hoping_until_) || now >= give_up_at_) {
    return fail(
        {v1::ERROR_CODE_TIMED_OUT, fmt::format("cannot reach {}: {}. {}", options_.server, cause,
                                               ever_welcomed_ ? "Is the server still running there?"
                                                              : options_.likely_cause)});
  }
  line_.hang_up();
  const Millis mean = std::min(longest_back_off, first_back_off * (1 << std::min(failures_++, 10)));
  // Jitter keeps the clients of a restarted server from all arriving at once.
  deadline_ = now + mean / 2 + Millis{random_() % mean.count()};
  state_ = State::waiting;
  if (was_online) observer_.on_interrupted(cause);
}

void Link::send(const v1::ClientMessage& message) { line_.send(framed(message)); }

void Link::on_connected(Instant now) {
  ever_connected_ = true;
  state_ = State::greeting;
  deadline_ = now + connect_limit;
  decoder_ = FrameDecoder(max_server_frame_bytes);
  greet();
}

void Link::greet() {
  v1::ClientMessage message;
  message.set_request_id(1);
  v1::Hello& hello = *message.mutable_hello() = options_.hello;
  hello.set_protocol_version(protocol_version);
  if (!hello.has_abilities()) *hello.mutable_abilities() = Abilities::all().write();
  hello.set_instance(instance_);
  hello.set_reconnecting(ever_welcomed_);
  send(message);
}

void Link::on_closed(const std::string& cause, Instant now) {
  if (state_ == State::stopped) return;
  if (const auto objection = line_.objection()) return fail(*objection);
  drop(cause, now);
}

void Link::on_timer(Instant now) {
  if (now < deadline_) return;
  if (state_ == State::waiting) return dial(now);
  if (!ever_welcomed_ && ++silent_hosts_ < options_.hosts) hope(now);
  if (!online() || pinged_) {
    line_.suspect_host();
    return drop("no answer", now);
  }
  pinged_ = true;
  deadline_ = now + quiet_limit;
  v1::ClientMessage ping;
  ping.mutable_ping();
  send(ping);
}

void Link::on_bytes(std::string_view bytes, Instant now) {
  while (state_ == State::greeting || online()) {
    const auto frame = decoder_.next(bytes);
    if (!frame) return fail_unintelligible();
    if (!*frame) break;
    on_frame(**frame, now);
  }
  if (online()) {
    pinged_ = false;
    deadline_ = now + quiet_limit;
  }
}

void Link::on_frame(std::string_view payload, Instant now) {
  v1::ServerMessage message;
  if (!parse_frame(payload, message)) return fail_unintelligible();
  sanitise(message);
  if (message.goodbye().cause() == v1::CAUSE_SIGNED_OUT)
    return fail(with_way_back(wire::read(message.goodbye())));
  if (message.has_goodbye()) return on_goodbye(wire::read(message.goodbye()), now);
  if (message.has_ping()) {
    v1::ClientMessage pong;
    pong.mutable_pong()->set_nonce(message.ping().nonce());
    return send(pong);
  }
  if (online()) return observer_.on_message(message);
  if (message.has_error()) return on_hello_refused(wire::read(message.error()), now);
  if (message.has_welcome()) on_welcome(message.welcome(), now);
}

void Link::on_welcome(const v1::Welcome& welcome, Instant now) {
  // A server takes no notice of a rule that it does not know, and would start a game without it.
  if (welcome.version().empty() || Abilities::of(welcome) != Abilities::all()) {
    return fail({v1::ERROR_CODE_PROTOCOL_VERSION,
                 fmt::format("the server at {} is too old for this version of inarow. Ask its "
                             "operator to upgrade it",
                             options_.server)});
  }
  state_ = State::online;
  ever_welcomed_ = true;
  welcomed_at_ = now;
  observer_.on_welcome(welcome);
}

void Link::on_hello_refused(const Refusal& refusal, Instant now) {
  if (refusal.code == v1::ERROR_CODE_RATE_LIMITED) return drop(refusal.reason, now);
  if (refusal.code == v1::ERROR_CODE_WRONG_TOKEN && ever_welcomed_)
    return fail(with_way_back(refusal));
  const bool name_refused =
      refusal.code == v1::ERROR_CODE_NAME_TAKEN || refusal.code == v1::ERROR_CODE_WRONG_TOKEN;
  if (!name_refused || ever_welcomed_ || !options_.on_name_refused) return fail(refusal);
  const auto another = options_.on_name_refused(refusal);
  if (!another) return fail(another.error());
  options_.hello = *another;
  greet();
}

void Link::on_goodbye(const Refusal& cause, Instant now) {
  const bool passing = ever_welcomed_ || cause.code == v1::ERROR_CODE_SHUTTING_DOWN;
  // Sending the same again would end the same way.
  const bool our_fault =
      cause.code == v1::ERROR_CODE_BAD_FRAME || cause.code == v1::ERROR_CODE_FRAME_TOO_LARGE;
  const bool unwanted = cause.code == v1::ERROR_CODE_REPLACED ||
                        cause.code == v1::ERROR_CODE_KICKED || cause.code == v1::ERROR_CODE_BANNED;
  if (!passing || our_fault || unwanted) return fail(cause);
  drop(cause.reason, now);
}

}  // namespace inarow
