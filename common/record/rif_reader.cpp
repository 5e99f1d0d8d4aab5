#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "common/record/formats.hpp"
#include "common/record/limits.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/parse.hpp"

namespace inarow {
namespace {

/// RenjuNet's XML: lists of rules and of players, to which the games refer by number. A parsed
/// document is several times the size of its text, so the games are parsed one at a time.
class RifDatabase : public GameSource {
 public:
  RifDatabase(std::string text, std::int64_t line, const Ruleset& assumed)
      : text_(std::move(text)), line_(line), assumed_(assumed.without_opening()) {}

  Read<void> open() {
    const std::size_t first = game_from(0);
    if (first < end_) end_ = text_.rfind("</games>");
    if (end_ == std::string::npos || end_ < first) return damaged(text_.size(), "no </games>");
    if (auto parsed = parse(text_.substr(0, first) + text_.substr(end_), 0, first); !parsed)
      return parsed;
    const pugi::xml_node database = document_.child("database");
    if (database.child("games").empty() || !database.next_sibling().empty())
      return error_at(line_,
                      "this is no kind of game file that inarow reads: XML must be one RenjuNet "
                      "<database> with <games>",
                      {ReadFault::unsupported});
    for (const pugi::xml_node player : database.child("players").children("player")) {
      players_[player.attribute("id").value()] = player_name(fmt::format(
          "{} {}", player.attribute("name").value(), player.attribute("surname").value()));
    }
    for (const pugi::xml_node rule : database.child("rules").children("rule")) {
      const std::string name = ascii_lower(rule.attribute("name").value());
      // RenjuNet's Gomoku is played to exactly five.
      variants_[rule.attribute("id").value()] =
          name.find("gomoku") == std::string::npos
              ? variant_named_in(name, assumed_)
              : variant_named_in(name, assumed_).value_or(Variant{Rule::exact});
    }
    // RIF, Yamaguchi, Soosyrv-8 and Taraguchi-10.
    for (const char* id : {"1", "5", "24", "25"}) variants_[id] = Variant{Rule::renju};
    for (const pugi::xml_node event : database.child("tournaments").children("tournament"))
      events_[event.attribute("id").value()] = {
          {"EV", player_name(event.attribute("name").value())},
          {"DT", player_name(event.attribute("start").value())}};
    for (next_ = first; next_ < end_;) {
      if (auto parsed = parse_next_game(); !parsed) return parsed;
    }
    next_ = first;
    return {};
  }

  std::optional<Read<ReadGame>> next() override {
    if (next_ == end_) return std::nullopt;
    const std::size_t start = next_;
    return parse_next_game().and_then([&] { return read_game(document_.child("game"), start); });
  }

 private:
  /// Where the next <game> starts that is not in a comment, or else `end_`.
  std::size_t game_from(std::size_t at) const {
    for (; (at = text_.find('<', at)) < end_; ++at) {
      const std::string_view tag = std::string_view(text_).substr(at);
      if (tag.starts_with("<game") && tag.size() > 5 && !is_letter(tag[5])) return at;
      if (tag.starts_with("<!--")) at = std::min(text_.find("-->", at), end_);
    }
    return end_;
  }

  Read<void> parse_next_game() {
    const std::size_t start = std::exchange(next_, game_from(next_ + 1));
    return parse(std::string_view(text_).substr(start, next_ - start), start, end_);
  }

  /// `xml` is the text from `start` on, but for a `gap` that reaches to `end_`.
  Read<void> parse(std::string_view xml, std::size_t start, std::size_t gap) {
    if (xml.size() > file_limits::tree_bytes) {
      return error_at(
          line_at(start),
          fmt::format("a game, or all that is not a game, is longer than the limit of {} bytes",
                      file_limits::tree_bytes),
          {ReadFault::too_large});
    }
    const auto parsed =
        document_.load_buffer(xml.data(), xml.size(), pugi::parse_default, encoding_);
    encoding_ = parsed.encoding;
    if (parsed) return {};
    const std::size_t offset = start + parsed.offset;
    return damaged(offset < gap ? offset : offset - gap + end_, ascii_lower(parsed.description()));
  }

  tl::unexpected<ReadError> damaged(std::size_t offset, const std::string& detail) {
    const bool is_cut = !trimmed(text_).ends_with("</database>");
    const std::string cause = is_cut ? "the file is cut short" : "the XML is damaged";
    return error_at(line_at(offset), cause + ": " + detail,
                    {is_cut ? ReadFault::cut_short : ReadFault::unreadable});
  }

  /// Offsets come in rising order, so each line is counted once.
  std::int64_t line_at(std::size_t offset) {
    for (; counted_ < std::min(offset, text_.size()); ++counted_) {
      const char c = text_[counted_];
      if (c == '\n' || (c == '\r' && text_[counted_ + 1] != '\n')) ++line_;
    }
    return line_;
  }

  Read<ReadGame> read_game(pugi::xml_node element, std::size_t offset) {
    const auto value = [element](const char* name) { return element.attribute(name).value(); };
    WrittenGomoku game{.line = line_at(offset),
                       .width = board_.rules().width(),
                       .height = board_.rules().height(),
                       .variant = variants_[value("rule")],
                       .players = {players_[value("black")], players_[value("white")]}};
    const pugi::xml_node moves = element.child("move");
    if (moves.empty() || moves.first_child() != moves.last_child() ||
        !moves.next_sibling("move").empty())
      return error_at(game.line, "the game needs one <move>, with nothing in it but the moves");
    const std::int64_t line = line_at(offset + moves.offset_debug());
    constexpr std::string_view spaces = " \t\n";
    const std::string_view text = moves.child_value();
    for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
      const std::size_t end = text.find_first_of(spaces, start);
      const std::string_view word = text.substr(start, end - start);
      game.add({line, std::string(word), parse_cell(word, board_)});
      start = text.find_first_not_of(spaces, end);
    }
    auto read = game.replay(assumed_);
    if (!read) return read;
    read->id = player_name(value("id"));
    // The swaps are written in several ways that no document defines, so they are shown as given.
    std::string opening;
    for (const char* name : {"swap", "alt"}) {
      const std::string given = player_name(value(name));
      if (given.find_first_not_of('-') != std::string::npos)
        opening += fmt::format("{}{}: {}", opening.empty() ? "" : "\n", name, given);
    }
    read->properties = events_[value("tournament")];
    read->properties.push_back({"RO", player_name(value("round"))});
    read->properties.push_back({"C", opening});
    std::erase_if(read->properties, [](const Property& each) { return each.value.empty(); });
    const std::string_view score = value("bresult");
    if (score == "1" || score == "1.0") add_result(*read, Result::a_wins);
    if (score == "0" || score == "0.0") add_result(*read, Result::b_wins);
    if (score == "0.5") add_result(*read, Result::draw);
    return read;
  }

  std::string text_;
  std::int64_t line_;
  std::size_t counted_ = 0;
  Ruleset assumed_;
  /// Empty: it gives the cells their names.
  Game board_{Ruleset::parse("gomoku").value()};
  pugi::xml_document document_;
  std::map<std::string, std::string> players_;
  std::map<std::string, std::optional<Variant>> variants_;
  std::map<std::string, Properties> events_;
  pugi::xml_encoding encoding_ = pugi::encoding_auto;
  /// Where the next game starts, and where the last one ends.
  std::size_t next_ = 0;
  std::size_t end_ = text_.size();
};

}  // namespace

bool starts_rif(std::string_view line) {
  return line.starts_with("<?xml") || line.starts_with("<database");
}

Read<std::unique_ptr<GameSource>> open_rif(TextInput& input, const Ruleset& assumed) {
  auto text = input.take_all(file_limits::database_bytes);
  if (!text) return tl::unexpected(text.error());
  auto database = std::make_unique<RifDatabase>(std::move(*text), input.line_number(), assumed);
  if (const auto opened = database->open(); !opened) return tl::unexpected(opened.error());
  return database;
}

}  // namespace inarow
