#include "client/match/tuner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <random>

#include "client/match/arguments.hpp"
#include "common/text/csv.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

Spsa::Point first_point(const std::vector<Parameter>& parameters) {
  Spsa::Point start;
  for (const Parameter& each : parameters)
    start.push_back((each.start - each.least) / (each.most - each.least));
  return start;
}

}  // namespace

Parsed<Parameter> Parameter::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  std::string_view name = trimmed(text.substr(0, equals));
  // As --set has it.
  if (constexpr std::string_view prefix = "option."; name.starts_with(prefix))
    name.remove_prefix(prefix.size());
  const auto numbers = numbers_in(text.substr(equals + 1));
  if (equals == text.npos || name.empty() || printable(name) != name || !numbers ||
      numbers->size() != 3) {
    return failure(in_quotes(text) + " is not NAME=START,MIN,MAX, such as margin=50,0,200");
  }
  Parameter read{std::string(name),
                 (*numbers)[0],
                 (*numbers)[1],
                 (*numbers)[2],
                 text.find('.', equals) == text.npos,
                 std::string(trimmed(text))};
  if (read.least < read.most && read.least <= read.start && read.start <= read.most) return read;
  return failure(in_quotes(text) + " needs a MIN below its MAX, with START between them");
}

Parsed<void> Parameter::check_for(const bot::Entrant& entrant) const {
  const auto range = bot::option_range(entrant, name);
  if (!range) return failure(range.error());
  if (entrant.setup.options.contains(name))
    return failure(name + " is given to both --set and --param");
  if ((whole || !range->whole) && range->least <= least && most <= range->most) return {};
  return failure(
      fmt::format("{} takes whole numbers from {} to {}", name, range->least, range->most));
}

std::string Parameter::format(double value, bool exact) const {
  // A ten-thousandth of the range is finer than any run can tell.
  const int decimals = std::max(1, 4 - static_cast<int>(std::log10(most - least)));
  if (whole && !exact) return fmt::format("{:.0f}", std::round(value) + 0.0);
  return fmt::format("{:.{}f}", value, exact ? decimals + 2 : decimals);
}

Tuner::Tuner(std::vector<Parameter> parameters, int games, std::uint64_t seed)
    : parameters_(std::move(parameters)),
      pairs_(std::max(1, games / 2)),
      seed_(seed),
      spsa_(first_point(parameters_), pairs_, seed) {
  for (const Parameter& each : parameters_) history_ += "," + csv_text(each.name);
  history_ += "\r\n0," + centre_text() + "\r\n";
}

void Tuner::catch_up(std::span<const GameLog::Pair> pairs) {
  for (const auto& [number, half_points] : pairs.subspan(counted_)) {
    spsa_.add(number, half_points);
    trials_.erase(number);
    if (++counted_ % std::max(1, pairs_ / 100) == 0)
      history_ += fmt::format("{},{}\r\n", 2 * counted_, centre_text());
  }
}

bot::OptionValues Tuner::options_for(int game, bool first_copy) {
  const int pair = game / 2;
  const auto& [forwards, backwards] =
      trials_.try_emplace(pair, spsa_.trial(pair, 1), spsa_.trial(pair, -1)).first->second;
  std::mt19937_64 random(~seed_ + pair);
  bot::OptionValues options;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    // A whole number is rounded up or down by chance, so that on average the shift is kept.
    const double dither =
        parameters_[i].whole ? static_cast<double>(random() % 999 + 1) / 1000 - 0.5 : 0;
    options[parameters_[i].name] =
        parameters_[i].format(value_at(first_copy ? forwards : backwards, i) + dither);
  }
  return options;
}

std::vector<std::pair<std::string, std::string>> Tuner::values() const {
  std::vector<std::pair<std::string, std::string>> values;
  values.reserve(parameters_.size());
  for (const Parameter& each : parameters_)
    values.emplace_back(each.name, each.format(value_at(spsa_.best(), values.size())));
  return values;
}

std::string Tuner::centre_text() const {
  std::vector<std::string> values;
  values.reserve(parameters_.size());
  for (const Parameter& each : parameters_)
    values.push_back(each.format(value_at(spsa_.centre(), values.size()), true));
  return fmt::to_string(fmt::join(values, ","));
}

double Tuner::value_at(const Spsa::Point& point, std::size_t index) const {
  return std::lerp(parameters_[index].least, parameters_[index].most, point[index]);
}

}  // namespace inarow::client
