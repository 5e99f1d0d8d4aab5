#include "bot/play/thinkers.hpp"

#include "bot/play/level_thinkers.hpp"
#include "bot/play/own_clock.hpp"
#include "bot/play/program_thinkers.hpp"

namespace inarow::bot {
namespace {

std::unique_ptr<Thinkers> level_or_program(EventLoop& loop, const BotOptions& options,
                                           Thinkers::Observer& observer) {
  if (options.engine) return std::make_unique<ProgramThinkers>(loop, options, observer);
  return std::make_unique<LevelThinkers>(loop, options, observer);
}

}  // namespace

std::unique_ptr<Thinkers> make_thinkers(EventLoop& loop, const BotOptions& options,
                                        Thinkers::Observer& observer) {
  if (!options.setup.clock) return level_or_program(loop, options, observer);
  return std::make_unique<OwnClock>(loop, options, observer, level_or_program);
}

}  // namespace inarow::bot
