#include "common/rules/ruleset.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/rules/openings/catalogue.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

// In the order of Ruleset::preset_names.
constexpr std::array<std::string_view, Ruleset::preset_names.size()> preset_forms{
    "3x3x3",         "7x7x4",         "7x6x4+gravity",     "15x15x5",
    "15x15x5+exact", "15x15x5+renju", "15x15x5+exact+caro"};

/// Removes and returns what stands before the first `separator`, or all of `text`.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), head.size() + 1));
  return head;
}

/// Why these rules do not go together, or null.
const char* clash_in(Variant variant, int k) {
  const bool renju = variant.has(Rule::renju);
  if ((renju || variant.has(Rule::caro)) && (k != 5 || variant.has(Rule::gravity))) {
    return "+renju and +caro need five in a row, without gravity";
  }
  if (renju && (variant.has(Rule::exact) || variant.has(Rule::caro))) {
    return "+renju goes with neither +exact nor +caro: it has its own rules for what wins";
  }
  if (variant != variant.with_opening(variant.opening()))
    return "a game has one opening rule at most";
  return nullptr;
}

}  // namespace

Parsed<Ruleset> Ruleset::make(int width, int height, int k, Variant variant) {
  if (std::min(width, height) < min_side || std::max(width, height) > max_side) {
    return tl::unexpected(fmt::format("a {}x{} board is impossible: each side must be {} to {}",
                                      width, height, min_side, max_side));
  }
  if (k < min_side || k > std::max(width, height)) {
    return tl::unexpected(fmt::format("{} in a row is impossible on {}x{}: K must be {} to {}", k,
                                      width, height, min_side, std::max(width, height)));
  }
  if (const char* const clash = clash_in(variant, k)) return failure(clash);
  Ruleset rules;
  rules.width_ = static_cast<std::uint8_t>(width);
  rules.height_ = static_cast<std::uint8_t>(height);
  rules.k_ = static_cast<std::uint8_t>(k);
  rules.variant_ = variant;
  if (const auto opening = variant.opening();
      opening && std::ranges::count(openings::rules_for(rules), *opening) == 0) {
    return failure(fmt::format("+{0} is for Renju on 15x15: use renju+{0}", to_string(*opening)));
  }
  return rules;
}

std::string Ruleset::forms() {
  std::vector<std::string_view> for_any;
  std::vector<std::string_view> for_renju;
  for (const Rule rule : opening_rules)
    (openings::definition_of(rule).is_for_renju() ? for_renju : for_any).push_back(to_string(rule));
  return fmt::format(
      "{} or WxHxK[+gravity][+exact][+renju][+caro], and after any, +{}, or after renju, +{}",
      fmt::join(preset_names, ", "), fmt::join(for_any, " or +"), fmt::join(for_renju, " or +"));
}

Parsed<Ruleset> Ruleset::parse(std::string_view text) {
  std::string form = ascii_lower(trimmed(text));
  const std::size_t plus = std::min(form.find('+'), form.size());
  if (const auto preset =
          named<std::size_t>(preset_names, std::string_view(form).substr(0, plus))) {
    form.replace(0, plus, preset_forms[*preset]);
  }
  std::string_view rest = form;
  std::string_view size = take_until(rest, '+');
  const auto width = to_int(take_until(size, 'x'));
  const auto height = to_int(take_until(size, 'x'));
  const auto k = to_int(size);
  bool known = width && height && k && !form.ends_with('+');
  Variant variant;
  while (known && !rest.empty()) {
    const auto rule = named<Rule>(rule_names, take_until(rest, '+'));
    known = rule && !variant.has(*rule);
    if (known) variant = variant.with(*rule);
  }
  if (!known) return failure(fmt::format("unknown game {}: use {}", in_quotes(text), forms()));
  return make(*width, *height, *k, variant);
}

Ruleset Ruleset::without_opening() const {
  Ruleset rules = *this;
  rules.variant_ = variant_.without_opening();
  return rules;
}

std::string Ruleset::name() const {
  std::string form = fmt::format("{}x{}x{}", width(), height(), k());
  const Variant board = variant_.without_opening();
  for (const Rule rule : all_rules) {
    if (board.has(rule)) form.append("+").append(to_string(rule));
  }
  if (const auto preset = named<std::size_t>(preset_forms, form)) form = preset_names[*preset];
  if (const auto opening = variant_.opening()) form.append("+").append(to_string(*opening));
  return form;
}

std::string Ruleset::describe() const {
  std::string text =
      fmt::format("{}x{}, {}{} in a row", width(), height(), exact() ? "exactly " : "", k());
  if (gravity()) text += ", discs drop";
  if (renju()) text += ", X has forbidden moves";
  if (caro()) text += ", not blocked at both ends";
  if (const auto opening = variant_.opening())
    text.append(", ").append(openings::definition_of(*opening).title);
  return text;
}

}  // namespace inarow
