#include "client/match/match_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <limits>

#include "bot/play/download_name.hpp"
#include "bot/play/entrant_files.hpp"
#include "common/identity/secret.hpp"
#include "common/text/unicode.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::client {
namespace {

constexpr const char* count_key = "the number of entrants";
constexpr std::string_view version_prefix = "files of ";
constexpr std::string_view inputs_prefix = "inputs of ";

std::string entrant_key(std::size_t index) { return fmt::format("entrant {}", index + 1); }

std::string parameter_key(std::size_t index) { return fmt::format("parameter {}", index + 1); }

std::string line_for(const std::string& name, const bot::Entrant& entrant) {
  const std::string setup = entrant.setup.text();
  const std::string line = name + "=" + entrant.text + (setup.empty() ? "" : " with " + setup);
  return std::string(trimmed(printable(line, 1U << 20U)));
}

/// In a submission's line.
std::string file_in(const std::string& line) {
  const std::string text = line.substr(line.find('=') + 1);
  const std::size_t equals = text.find('=');
  return text.substr(0, equals == text.npos ? equals : text.rfind(" with ", equals));
}

std::string first_openings_text(const v1::TournamentSettings& plan, int count) {
  std::string bytes;
  for (int i = 0; i < std::min(count, plan.openings_size()); ++i) {
    bytes += plan.openings(i).SerializeAsString() + ";";
  }
  return bytes.empty() ? "none" : fmt::format("{} from a file ({})", count, digest_of(bytes));
}

}  // namespace

MatchSettings::MatchSettings(const MatchSpec& spec, const v1::TournamentSettings& plan,
                             std::uint64_t seed)
    : lines_{{count_key, std::to_string(spec.entrants.size())}} {
  for (const bot::Entrant& entrant : spec.entrants) {
    lines_.emplace_back(entrant_key(lines_.size() - 1), line_for(entrant.name, entrant));
    const std::string code = bot::version_of(entrant);
    const auto version_by = [&](bot::Reach reach) {
      return entrant.home.empty() ? bot::version_of(entrant, reach) : code;
    };
    if (!code.empty()) versions_[entrant.name] = code;
    if (std::string all = version_by(bot::Reach::inputs); !all.empty())
      inputs_[entrant.name] = std::move(all);
    known_versions_[entrant.name] = version_by(bot::Reach::known_programs);
  }
  const Settings game = wire::read(plan.game()).value();
  const int random_plies = spec.arguments.random_plies;
  lines_.insert(
      lines_.end(),
      {{"--game", game.rules.name()},
       {"--clock", game.clock.name()},
       {"--format", format_name(plan.format())},
       {"--games", std::to_string(plan.games())},
       {"--rounds", std::to_string(plan.rounds())},
       {"--sprt", plan.has_sprt() ? sprt_text(plan.sprt()) : "none"},
       {"--openings",
        random_plies > 0
            ? fmt::format("{}:{}", spec.arguments.balanced ? "balanced" : "random", random_plies)
            : first_openings_text(plan, plan.openings_size())},
       {"--seed", std::to_string(seed)}});
  if (plan.format() == v1::FORMAT_KNOCKOUT)
    lines_.emplace_back("--playoffs", std::to_string(server::playoffs_of(plan)));
  if (plan.has_part())
    lines_.emplace_back("--shard", fmt::format("{}/{}", plan.part().number(), plan.part().count()));
  for (std::size_t index = 0; const Parameter& parameter : spec.parameters)
    lines_.emplace_back(parameter_key(index++), parameter.text);
}

std::optional<MatchSettings> MatchSettings::read(const std::filesystem::path& file) {
  MatchSettings settings;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    const std::size_t colon = line.find(':');
    if (colon == line.npos) continue;
    const std::string key = line.substr(0, colon);
    const std::string value(trimmed(line.substr(colon + 1)));
    if (key.starts_with(version_prefix)) {
      settings.versions_[key.substr(version_prefix.size())] = value;
    } else if (key.starts_with(inputs_prefix)) {
      settings.inputs_[key.substr(inputs_prefix.size())] = value;
    } else {
      settings.lines_.emplace_back(key, value);
    }
  }
  return settings.value_of(count_key).empty() ? std::nullopt : std::optional(settings);
}

std::string MatchSettings::value_of(const std::string& key) const {
  const auto found = std::ranges::find(lines_, key, [](const auto& line) { return line.first; });
  return found == lines_.end() ? "" : found->second;
}

std::string MatchSettings::text() const {
  std::string text;
  for (const auto& [key, value] : lines_) text += fmt::format("{}: {}\n", key, value);
  for (const auto& [name, version] : versions_) {
    text += fmt::format("{}{}: {}\n", version_prefix, name, version);
  }
  for (const auto& [name, inputs] : inputs_)
    text += fmt::format("{}{}: {}\n", inputs_prefix, name, inputs);
  return text;
}

std::string MatchSettings::identity() const {
  std::string values;
  for (const auto& [key, value] : lines_) values += "\n" + value;
  return values;
}

std::optional<std::uint64_t> MatchSettings::seed() const {
  const auto seed = parse_integer(value_of("--seed"), 0, std::numeric_limits<std::int64_t>::max());
  return seed ? std::optional<std::uint64_t>(*seed) : std::nullopt;
}

void MatchSettings::keep_names(std::vector<bot::Entrant>& entrants) const {
  for (std::size_t index = 0; bot::Entrant & entrant : entrants) {
    const std::string line = value_of(entrant_key(index++));
    const std::string name = line.substr(0, line.find('='));
    if (entrant.was_named || entrant.command.empty() || !Name::parse(name)) continue;
    if (line_for(name, entrant) == line) entrant.name = name;
  }
}

std::set<std::string> MatchSettings::students_apart() const {
  std::set<std::string> keys;
  for (std::size_t index = 0; !value_of(entrant_key(index)).empty(); ++index) {
    const std::string line = value_of(entrant_key(index));
    const std::string file = file_in(line);
    if (bot::is_named_after_file(line.substr(0, line.find('=')), file))
      keys.insert(bot::student_key(file));
  }
  return keys;
}

std::string MatchSettings::first_name() const {
  const std::string line = value_of(entrant_key(0));
  return line.substr(0, line.find('='));
}

std::vector<Parameter> MatchSettings::parameters() const {
  std::vector<Parameter> all;
  while (const auto read = Parameter::parse(value_of(parameter_key(all.size()))))
    all.push_back(*read);
  return all;
}

MatchSettings MatchSettings::without(std::string_view key) const {
  MatchSettings rest = *this;
  std::erase_if(rest.lines_, [key](const auto& line) { return line.first == key; });
  return rest;
}

MatchSettings MatchSettings::of_the_whole() const { return without("--shard"); }

void MatchSettings::seat(std::vector<bot::Entrant>& entrants) const {
  auto unseated = entrants.begin();
  for (std::size_t index = 0; !value_of(entrant_key(index)).empty(); ++index) {
    const std::string line = value_of(entrant_key(index));
    const std::string name = line.substr(0, line.find('='));
    // A submission's name changes if a newcomer's is like it, and its file's with a new upload.
    auto found = std::find_if(unseated, entrants.end(), [&](const bot::Entrant& entrant) {
      return line_for(entrant.original.empty() ? entrant.name : name, entrant) == line;
    });
    if (found == entrants.end()) {
      const std::string student = bot::student_key(file_in(line));
      found = std::find_if(unseated, entrants.end(), [&](const bot::Entrant& entrant) {
        return !entrant.original.empty() && bot::student_key(entrant.original) == student;
      });
      if (found == entrants.end()) continue;
      found->text = file_in(line);
    }
    if (Name::parse(name)) found->name = name;
    std::rotate(unseated, found, found + 1);
    ++unseated;
  }
}

std::optional<std::string> MatchSettings::difference_from(const MatchSettings& wanted,
                                                          bool extend) const {
  for (const auto& [key, value] : lines_) {
    const std::string now = wanted.value_of(key);
    const bool grows = (key == count_key || key == "--games") && to_int(now) > to_int(value);
    const bool joined = key == "--format" && value == format_name(v1::FORMAT_MATCH) &&
                        now == format_name(v1::FORMAT_ROUND_ROBIN);
    const bool more_openings = key == "--openings" && is_digit(value[0]) && is_digit(now[0]);
    // Which entrant is missing says more than how many.
    const bool shrinks = key == count_key && to_int(now) < to_int(value);
    if (now == value || shrinks || (extend && (grows || joined || more_openings))) continue;
    return fmt::format("{} is {}, not {}{}", key, printable(value), now.empty() ? "missing" : now,
                       grows && parameters().empty() ? " (--extend adds to it)" : "");
  }
  for (const auto& [key, now] : wanted.lines_) {
    if (!extend && value_of(key).empty()) return fmt::format("{} is missing, not {}", key, now);
  }
  return std::nullopt;
}

std::optional<std::string> MatchSettings::difference_as_part_from(const MatchSettings& wanted,
                                                                  bool programs_may_differ) const {
  if (auto difference = of_the_whole()
                            .without("--openings")
                            .difference_from(wanted.of_the_whole().without("--openings"), false))
    return difference;
  if (programs_may_differ) return std::nullopt;
  for (const auto& [name, inputs] : inputs_) {
    const auto other = wanted.inputs_.find(name);
    if (other != wanted.inputs_.end() && other->second != inputs)
      return fmt::format("the files of {} differ (--allow-changes takes it all the same)", name);
  }
  return std::nullopt;
}

bool MatchSettings::has_first_openings_of(const v1::TournamentSettings& plan) const {
  const std::string text = value_of("--openings");
  const auto count = to_int(text.substr(0, text.find(' ')));
  return !count || first_openings_text(plan, *count) == text;
}

std::vector<std::string> MatchSettings::changed_in(const MatchSettings& wanted) const {
  std::vector<std::string> names;
  for (const auto& [name, version] : versions_) {
    const auto now = wanted.versions_.find(name);
    if (now != wanted.versions_.end() && now->second != version &&
        wanted.known_versions_.at(name) != version)
      names.push_back(name);
  }
  return names;
}

}  // namespace inarow::client
