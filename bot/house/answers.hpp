#pragma once

#include <functional>
#include <optional>

#include "bot/coach/coach.hpp"
#include "common/protocol/wire.hpp"

namespace inarow::bot {

/// Answers a server's questions with the terminal client's own coach. Hints and reviews each have a
/// thread, so that a review keeps no player waiting.
class Answers {
 public:
  /// With nothing for a question that makes no sense.
  using OnAnswer = std::function<void(const std::optional<v1::Analysis>&)>;

  explicit Answers(EventLoop& loop) : hints_(loop), reviews_(loop) {}

  void ask(const v1::Question& question, const OnAnswer& on_answer);

 private:
  Coach hints_;
  Coach reviews_;
};

}  // namespace inarow::bot
