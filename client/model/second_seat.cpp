#include "client/model/second_seat.hpp"

#include "common/protocol/requests.hpp"

namespace inarow::client {

SecondSeat::SecondSeat(EventLoop& loop, ServerConnection& first, const std::string& code)
    : first_(first) {
  const auto& [name, level, seed, move_time] = *first.plan().companion;
  ClientOptions options = first.plan().client;
  options.address.code = code;
  options.name = name;
  options.bot = level.has_value();
  if (level) {
    bot::NetworkBot::Owner& owner = *this;
    computer_.emplace(loop, bot::BotOptions{options, {.level = *level, .seed = seed}, move_time},
                      owner);
  } else {
    SessionObserver& observer = *this;
    person_.emplace(loop, observer, options);
    if (!code.empty()) session().seek(requests::accept_code(code));
  }
}

}  // namespace inarow::client
