#include "bot/play/thinkers.hpp"

#include "bot/play/level_thinkers.hpp"
#include "bot/play/program_thinkers.hpp"

namespace inarow::bot {

std::unique_ptr<Thinkers> make_thinkers(EventLoop& loop, const BotOptions& options,
                                        Thinkers::Observer& observer) {
  if (options.engine) return std::make_unique<ProgramThinkers>(loop, options, observer);
  return std::make_unique<LevelThinkers>(loop, options, observer);
}

}  // namespace inarow::bot
