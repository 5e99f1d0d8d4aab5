#include "client/model/second_seat.hpp"

#include "bot/play/network_bot.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {
namespace {

using OnFailed = std::function<void(const Refusal&)>;

class Computer final : public SecondSeat, private bot::NetworkBot::Owner {
 public:
  Computer(EventLoop& loop, bot::BotOptions options, OnFailed on_failed)
      : on_failed_(std::move(on_failed)), bot_(loop, std::move(options), *this) {}

  Session& session() override { return bot_.session(); }

 private:
  void on_notice(const std::string& /*text*/) override {}
  void on_done(const std::optional<Refusal>& failure) override {
    if (failure) on_failed_(*failure);
  }

  OnFailed on_failed_;
  bot::NetworkBot bot_;
};

class Friend final : public SecondSeat, private SessionObserver {
 public:
  Friend(EventLoop& loop, const ClientOptions& options, OnFailed on_failed)
      : on_failed_(std::move(on_failed)), client_(loop, *this, options) {
    if (!options.address.code.empty()) session().seek(requests::accept_code(options.address.code));
  }

  Session& session() override { return client_.session(); }

 private:
  void on_failed(const Refusal& cause) override { on_failed_(cause); }
  void on_seek_refused(SeekId /*id*/, const Refusal& refusal) override { on_failed_(refusal); }

  OnFailed on_failed_;
  Client client_;
};

}  // namespace

std::unique_ptr<SecondSeat> SecondSeat::take(EventLoop& loop, ClientOptions client,
                                             const Companion& companion, OnFailed on_failed) {
  client.name = companion.name;
  client.bot = companion.level.has_value();
  if (!companion.level) return std::make_unique<Friend>(loop, client, std::move(on_failed));
  return std::make_unique<Computer>(
      loop,
      bot::BotOptions{std::move(client),
                      {.level = *companion.level, .seed = companion.seed},
                      companion.move_time},
      std::move(on_failed));
}

}  // namespace inarow::client
