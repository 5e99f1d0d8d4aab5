#include "common/record/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/record/formats.hpp"
#include "common/record/limits.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/rules/openings/catalogue.hpp"
#include "common/text/json.hpp"
#include "common/text/unicode.hpp"
#include "common/time/timestamp.hpp"

namespace inarow {
namespace {

using Json = nlohmann::json;

/// An object's text as the library needs it, and what the library does not tell of it.
struct StrictJson {
  std::string text;
  std::size_t field_count = 0;
  int deepest = 0;
};

/// Mends what people do to JSON without changing its meaning: trailing commas, and `True`.
StrictJson to_strict_json(std::string_view text) {
  StrictJson json{std::string(text)};
  bool in_string = false;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      if (c == '\\') ++i;
      continue;
    }
    if (c == ',' && is_closer(first_mark(text.substr(i + 1)))) json.text[i] = ' ';
    if (c >= 'A' && c <= 'Z') json.text[i] = static_cast<char>(c - 'A' + 'a');
    if (c == ':' && depth == 1) ++json.field_count;
    if (is_opener(c)) json.deepest = std::max(json.deepest, ++depth);
    if (is_closer(c)) --depth;
  }
  return json;
}

/// The library's account of an error, without its code and its position inside the entry.
std::string describe(const Json::exception& error) {
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find("] ") + 2);
  if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(": ") + 2);
  return "the record is not valid: " + printable(cause, 200);
}

/// The entry as an object whose own keys are in lower case.
Read<Json> parse_object(const Entry& entry) {
  const StrictJson strict = to_strict_json(entry.text);
  if (!starts_record(trimmed(entry.text)) || strict.deepest > file_limits::bracket_depth) {
    return error_at(entry.line, "this is not a record");
  }
  Json written;
  try {
    written = Json::parse(strict.text);
  } catch (const Json::parse_error& error) {
    const std::string_view before = std::string_view(entry.text).substr(0, error.byte - 1);
    return error_at(entry.line + std::ranges::count(before, '\n'), describe(error));
  } catch (const Json::exception& error) {
    return error_at(entry.line, describe(error));
  }
  Json object = Json::object();
  for (auto& [key, value] : written.get_ref<Json::object_t&>()) {
    object[ascii_lower(trimmed(key))] = std::move(value);
  }
  // Of two equal keys the library keeps the last, which would be a guess.
  if (object.size() != strict.field_count) {
    return error_at(entry.line, "the record has the same field twice");
  }
  return object;
}

/// A field as text, whatever its type; nothing if it is missing or null.
std::optional<std::string> field(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->is_string() ? found->get<std::string>() : json_line(*found);
}

/// The rules as the `json` engine protocol spells them out, so that its requests can be read too.
Parsed<Ruleset> spelled_out_rules(const Json& object) {
  const auto number = [&](const char* key) { return to_int(field(object, key).value_or("")); };
  if (!number("width") || !number("height") || !number("k")) {
    return failure(R"(the rules need "width", "height" and "k" as numbers)");
  }
  Variant variant;
  for (const Rule rule : all_rules) {
    const std::string flag = field(object, to_string(rule)).value_or("false");
    if (flag != "true" && flag != "false") {
      return failure(fmt::format(R"(the rules need "{}" as true or false)", to_string(rule)));
    }
    variant = variant.with(rule, flag == "true");
  }
  return Ruleset::make(*number("width"), *number("height"), *number("k"), variant);
}

Parsed<Ruleset> rules_of(const Json& object, const Ruleset& assumed) {
  if (const auto name = field(object, "game")) return Ruleset::parse(*name);
  for (const char* key : {"width", "height", "k", "gravity", "exact"}) {
    if (object.contains(key)) return spelled_out_rules(object);
  }
  return assumed;
}

Json pairs_of(std::span<const Cell> cells) {
  Json pairs = Json::array();
  for (const Cell cell : cells) pairs.push_back({cell.row, cell.col});
  return pairs;
}

/// Whether `cells` are the game's offers. Each may be written as in `moves`.
bool lists_the_offers(const Json& cells, const Game& game) {
  std::vector<Cell> listed;
  for (const Json& cell : cells) {
    const auto read =
        read_move_list({'[' + json_line(cell) + ']', 1}, game.rules().without_opening());
    if (!read) return false;
    listed.insert(listed.end(), read->game.moves().begin(), read->game.moves().end());
  }
  return listed == game.offers();
}

/// Where no choice is recorded, an opener who ended up with O has swapped, if the stones allow it.
void infer_swap(const Json& object, Game& game) {
  const auto opener = field(object, "opener");
  if (!opener || opener != field(object, "b") || opener == field(object, "a")) return;
  const std::array<OpeningChoice, 1> swap{ChoiceKind::swap};
  if (auto swapped = game.with_chosen(swap)) game = std::move(*swapped);
}

Read<void> add_opening(const Json& object, ReadGame& read) {
  if (const auto words = field(object, "chosen")) {
    const auto chosen = choices_in(*words, read.game.rules());
    if (!chosen)
      return error_at(read.line, R"("chosen" has a word that is no choice of an opening)");
    if (auto added = add_chosen(read, *chosen); !added) return added;
  } else if (read.game.chosen().empty()) {
    infer_swap(object, read.game);
  }
  if (field(object, "offers") && !lists_the_offers(object["offers"], read.game))
    return error_at(read.line, R"("offers" must have the same cells as the offers in "chosen")");
  return {};
}

void add_notes(const Json& object, ReadGame& read) {
  const auto notes = object.find("notes");
  if (notes == object.end()) return;
  for (const Json& written : *notes) {
    Note note = read_note(nlohmann::ordered_json(written));
    if (note.ply >= 1 && note.ply <= read.game.plies() && !note.is_empty())
      read.notes.push_back(std::move(note));
  }
}

Read<ReadGame> game_of(const Json& object, std::int64_t line, const Ruleset& assumed) {
  const auto rules = rules_of(object, assumed);
  if (!rules)
    return error_at(line, rules.error(),
                    {ReadFault::unsupported, field(object, "game").value_or("")});
  std::optional<std::string> moves = field(object, "moves");
  if (!moves) return error_at(line, R"(the record has no "moves")");
  std::ranges::replace(*moves, '\n', ' ');
  Read<ReadGame> read = read_move_list({std::move(*moves), line}, *rules);
  if (read) {
    read->players = {player_name(field(object, "a").value_or("")),
                     player_name(field(object, "b").value_or(""))};
    read->names_rules = field(object, "game") || object.contains("k");
    read->id = player_name(field(object, "id").value_or(""));
    const auto result = named<Result>(result_names, field(object, "result").value_or(""));
    const auto reason = named<Reason>(reason_names, field(object, "reason").value_or(""));
    const auto cause = named<EndCause>(end_cause_names, field(object, "cause").value_or(""));
    if (result && reason) read->ending = {*result, *reason, cause.value_or(EndCause::none)};
    const int set_plies = to_int(field(object, "opening").value_or("")).value_or(0);
    read->set_plies = std::clamp(set_plies, 0, read->game.plies());
    add_notes(object, *read);
    if (rules->has_opening()) {
      if (auto added = add_opening(object, *read); !added) return tl::unexpected(added.error());
    }
  }
  return read;
}

}  // namespace

std::string to_json_line(const Record& record) {
  using Fields = nlohmann::ordered_json;
  Fields line{{"id", record.id},
              {"game", record.rules.name()},
              {"a", record.players.a},
              {"b", record.players.b},
              {"moves", pairs_of(record.moves)},
              {"result", to_string(record.ending.result)},
              {"reason", to_string(record.ending.reason)},
              {"times_ms", Fields::array()},
              {"clock", record.clock.name()},
              {"rated", record.ratings.has_value()}};
  if (record.ending.cause != EndCause::none) line["cause"] = to_string(record.ending.cause);
  for (const Millis time : record.times) line["times_ms"].push_back(time.count());
  if (const auto& ratings = record.ratings) {
    line["ratings"] = {{"a", {{"before", ratings->a.before}, {"after", ratings->a.after}}},
                       {"b", {{"before", ratings->b.before}, {"after", ratings->b.after}}}};
  }
  if (const auto opening = record.rules.variant().opening()) {
    line["opener"] = record.players[record.opener];
    line["chosen"] = words_of(record.chosen, record.rules);
    if (openings::definition_of(*opening).is_for_renju())
      line["offers"] = pairs_of(offers_in(record.chosen));
  }
  if (!record.tournament.empty()) line["tournament"] = record.tournament;
  if (record.round > 0) line["round"] = record.round;
  if (record.opening_plies > 0) line["opening"] = record.opening_plies;
  for (const Note& note : record.notes) line["notes"].push_back(write_note(note));
  line["started"] = format_timestamp(record.started_unix_ms);
  line["ended"] = format_timestamp(record.ended_unix_ms);
  return json_line(line);
}

bool starts_record(std::string_view text) {
  if (!text.starts_with('{')) return false;
  const char second = first_mark(text.substr(1));
  return second != '{' && !is_digit(second);
}

Read<ReadGame> read_record(const Entry& entry, const Ruleset& assumed) {
  const auto object = parse_object(entry);
  if (!object) return tl::unexpected(object.error());
  if (object->contains("steps") && !object->contains("moves"))
    return read_episode(*object, entry.line);
  return game_of(*object, entry.line, assumed);
}

}  // namespace inarow
