#include "bot/house/house.hpp"

#include <limits>

#include "bot/play/thinking_pool.hpp"
#include "bot/search/levels/factory.hpp"
#include "common/identity/secret.hpp"

namespace inarow::bot {
namespace {

using search::Level;

/// The server gives it no more than it can keep up with.
constexpr int any_number_of_games = std::numeric_limits<int>::max();

BotOptions options_for(Level level, const House::Options& house,
                       std::shared_ptr<ThinkingPool> pool) {
  return {
      .client = {.address = house.server,
                 .token = house.secret,
                 .house_level = std::string(search::to_string(level)),
                 .patience = std::chrono::days{3650}},
      .player = {.level = level, .seed = secure_random(), .memory_bytes = std::size_t{32} << 20U},
      .move_time = std::chrono::seconds{1},
      .parallel = any_number_of_games,
      .games_a_challenger = 4,
      .pool = std::move(pool)};
}

}  // namespace

class House::Player final : private NetworkBot::Owner {
 public:
  Player(House& house, EventLoop& loop, Level level)
      : house_(house), bot_(loop, options_for(level, house.options_, house.pool_), *this) {}

 private:
  // They all have the same news.
  void on_notice(const std::string& text) override {
    if (has_signed_in_ && this == &house_.players_.front()) house_.options_.on_notice(text);
  }

  void on_signed_in() override {
    if (house_.keeper_of_files_ == this) house_.answers_.drop_files();
    if (std::exchange(has_signed_in_, true)) return;
    if (++house_.signed_in_ == std::ssize(house_.players_)) house_.options_.on_ready();
  }

  void on_done(const std::optional<Refusal>& failure) override {
    throw std::runtime_error(failure ? failure->reason : "the house has stopped");
  }

  void on_question(const v1::Question& question) override {
    if (question.file() != 0) house_.keeper_of_files_ = this;
    house_.answers_.ask(question, [this, id = question.id()](const Reply& reply) {
      v1::ClientMessage answer;
      answer.mutable_answer_question()->set_id(id);
      if (reply) {
        *answer.mutable_answer_question()->mutable_analysis() = *reply;
      } else {
        answer.mutable_answer_question()->set_refusal(reply.error().reason);
        *answer.mutable_answer_question()->mutable_details() = wire::write(reply.error());
      }
      bot_.session().request(std::move(answer));
    });
  }

  House& house_;
  NetworkBot bot_;
  bool has_signed_in_ = false;
};

House::House(EventLoop& loop, Options options)
    : options_(std::move(options)),
      pool_(std::make_shared<ThinkingPool>(loop, any_number_of_games, 4)),
      answers_(loop) {
  for (const Level level : search::all_levels()) players_.emplace_back(*this, loop, level);
}

House::~House() = default;

}  // namespace inarow::bot
