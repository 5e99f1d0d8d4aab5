#include "bot/play/entrant_setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/play/entrant.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {

Parsed<void> EntrantSetup::set(std::string_view assignment) {
  constexpr std::string_view option_prefix = "option.";
  constexpr std::size_t most_characters = 1000;
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) return failure(in_quotes(assignment) + " has no =VALUE");
  if (printable(assignment, most_characters) != assignment)
    return failure(fmt::format("a setting is one line of up to {} characters", most_characters));
  const std::string_view key = assignment.substr(0, equals);
  const std::string_view value = assignment.substr(equals + 1);
  const auto read = [value]<class Number>(std::optional<Number>& field, int least,
                                          std::int64_t most) {
    return parse_integer(value, least, most).map([&field](std::int64_t number) {
      field = static_cast<Number>(number);
    });
  };
  if (key == "nodes") return read(nodes, 1, std::numeric_limits<std::int64_t>::max());
  if (key == "depth") return read(depth, 1, Ruleset::max_cells);
  if (key == "threads") return read(threads, 1, search::most_threads);
  if (key == "retries") return read(retries, 0, most_retries);
  if (key == "clock")
    return TimeControl::parse(value).map([this](const TimeControl& own) { clock = own; });
  if (!key.starts_with(option_prefix) || key == option_prefix) {
    return failure(
        in_quotes(key) +
        " is not clock, nodes, depth, threads or retries. An option of its own is option.NAME");
  }
  options[std::string(key.substr(option_prefix.size()))] = value;
  return {};
}

Parsed<void> EntrantSetup::check_for(const Entrant& entrant) const {
  if (retries && entrant.kind != Entrant::Kind::json)
    return failure("only a json program can be asked again");
  for (const auto& [name, value] : options) {
    const auto range = option_range(entrant, name);
    if (!range) return failure(range.error());
    if (!range->whole) continue;
    const auto number = parse_integer(value, static_cast<std::int64_t>(range->least),
                                      static_cast<std::int64_t>(range->most));
    if (!number) return failure(fmt::format("option.{}: {}", name, number.error()));
  }
  return {};
}

std::string EntrantSetup::text() const {
  std::string words = clock ? " clock=" + clock->name() : "";
  if (nodes) words += fmt::format(" nodes={}", *nodes);
  if (depth) words += fmt::format(" depth={}", *depth);
  if (threads) words += fmt::format(" threads={}", *threads);
  if (retries > 0) words += fmt::format(" retries={}", *retries);
  for (const auto& [name, value] : options) words += fmt::format(" option.{}={}", name, value);
  return words.erase(0, 1);
}

Parsed<OptionRange> option_range(const Entrant& entrant, std::string_view name) {
  if (entrant.kind == Entrant::Kind::remote) return failure("a remote entrant takes no options");
  if (entrant.kind == Entrant::Kind::gomocup && name.find(' ') != std::string_view::npos)
    return failure("the name of a Gomocup engine's option is one word, unlike " + in_quotes(name));
  if (entrant.kind != Entrant::Kind::level) return OptionRange{};
  const std::vector<std::string_view> names = search::options_of(entrant.level);
  if (std::ranges::count(names, name) > 0) return OptionRange{true, 0, search::highest_option};
  return failure(fmt::format(
      "level {} has no option {}; {}", search::to_string(entrant.level), in_quotes(name),
      names.empty() ? "only max has options" : fmt::format("it has {}", fmt::join(names, ", "))));
}

}  // namespace inarow::bot
