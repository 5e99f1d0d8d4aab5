#include "common/report/rulings.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "common/text/json.hpp"

namespace inarow {
namespace {

struct RulingWords {
  std::string_view kind;
  std::string_view deed;
};

const RulingWords& words_for(const v1::Ruling& ruling) {
  // In the order of v1::Ruling::Kind.
  static constexpr std::array<RulingWords, 11> all{{
      {"unknown", "made a ruling that this version does not know"},
      {"pause", "paused the tournament"},
      {"resume", "resumed the tournament"},
      {"break", "set the break between rounds to {time}"},
      {"admit", "admitted {name}"},
      {"bye", "gave {name} a half-point bye in round {round}"},
      {"replay", "had {game} replayed"},
      {"result", "ruled that {game} counts as {result}"},
      {"appoint", "made {name} an arbiter"},
      {"dismiss", "dismissed {name} as an arbiter"},
      {"remove", "removed {name}"},
  }};
  const auto kind = static_cast<std::size_t>(ruling.kind());
  return all[kind < all.size() ? kind : 0];
}

std::string_view ruled_result(const v1::Ruling& ruling) {
  const auto index = static_cast<std::size_t>(ruling.result()) - 1;
  return index < result_names.size() ? result_names[index] : to_string(Result::unknown);
}

}  // namespace

std::string ruling_text(const v1::Ruling& ruling) {
  const std::string game = fmt::format("game {} ({} v {}, round {})", ruling.game_id(), ruling.a(),
                                       ruling.b(), ruling.round());
  const std::string result = ruling.result() == v1::RESULT_A      ? "a win for " + ruling.a()
                             : ruling.result() == v1::RESULT_B    ? "a win for " + ruling.b()
                             : ruling.result() == v1::RESULT_DRAW ? "a draw"
                                                                  : "void";
  const std::string deed = fmt::format(
      fmt::runtime(words_for(ruling).deed), fmt::arg("name", ruling.name()),
      fmt::arg("round", ruling.round()), fmt::arg("game", game), fmt::arg("result", result),
      fmt::arg("time", format_duration(Millis{ruling.break_ms()})));
  return ruling.by() + " " + deed + (ruling.note().empty() ? "" : ": " + ruling.note());
}

nlohmann::ordered_json ruling_fields(const v1::Ruling& ruling) {
  nlohmann::ordered_json fields{{"kind", words_for(ruling).kind},
                                {"by", ruling.by()},
                                {"unix_ms", ruling.unix_ms()},
                                {"note", ruling.note()}};
  if (!ruling.name().empty()) fields["name"] = ruling.name();
  if (ruling.round() > 0) fields["round"] = ruling.round();
  if (!ruling.game_id().empty())
    fields.update({{"game_id", ruling.game_id()}, {"a", ruling.a()}, {"b", ruling.b()}});
  if (ruling.kind() == v1::Ruling::KIND_RESULT) fields["result"] = ruled_result(ruling);
  if (ruling.kind() == v1::Ruling::KIND_BREAK) fields["break_ms"] = ruling.break_ms();
  return fields;
}

}  // namespace inarow
