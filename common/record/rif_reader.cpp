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

/// RenjuNet's XML: lists of rules and of players, to which the games refer by number.
class RifDatabase : public GameSource {
 public:
  RifDatabase(std::string text, std::int64_t line, const Ruleset& assumed)
      : text_(std::move(text)), line_(line), assumed_(assumed.without_opening()) {}

  Read<void> open() {
    const pugi::xml_parse_result parsed = document_.load_buffer(text_.data(), text_.size());
    if (!parsed) {
      const bool is_cut = !trimmed(text_).ends_with("</database>");
      const std::string cause = is_cut ? "the file is cut short" : "the XML is damaged";
      return error_at(line_at(parsed.offset), cause + ": " + ascii_lower(parsed.description()),
                      {is_cut ? ReadFault::cut_short : ReadFault::unreadable});
    }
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
    next_ = database.child("games").child("game");
    return {};
  }

  std::optional<Read<ReadGame>> next() override {
    if (next_.empty()) return std::nullopt;
    return read_game(std::exchange(next_, next_.next_sibling("game")));
  }

 private:
  /// Offsets come in rising order, so each line is counted once.
  std::int64_t line_at(std::ptrdiff_t offset) {
    for (; counted_ < std::min(offset, std::ssize(text_)); ++counted_) {
      const char c = text_[counted_];
      if (c == '\n' || (c == '\r' && text_[counted_ + 1] != '\n')) ++line_;
    }
    return line_;
  }

  Read<ReadGame> read_game(pugi::xml_node element) {
    const auto value = [element](const char* name) { return element.attribute(name).value(); };
    WrittenGomoku game{.line = line_at(element.offset_debug()),
                       .width = board_.rules().width(),
                       .height = board_.rules().height(),
                       .variant = variants_[value("rule")],
                       .players = {players_[value("black")], players_[value("white")]}};
    const pugi::xml_node moves = element.child("move");
    if (moves.empty() || moves.first_child() != moves.last_child() ||
        !moves.next_sibling("move").empty())
      return error_at(game.line, "the game needs one <move>, with nothing in it but the moves");
    const std::int64_t line = line_at(moves.offset_debug());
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
    const std::string_view score = value("bresult");
    if (score == "1" || score == "1.0") add_result(*read, Result::a_wins);
    if (score == "0" || score == "0.0") add_result(*read, Result::b_wins);
    if (score == "0.5") add_result(*read, Result::draw);
    return read;
  }

  std::string text_;
  std::int64_t line_;
  std::ptrdiff_t counted_ = 0;
  Ruleset assumed_;
  /// Empty: it gives the cells their names.
  Game board_{Ruleset::parse("gomoku").value()};
  pugi::xml_document document_;
  std::map<std::string, std::string> players_;
  std::map<std::string, std::optional<Variant>> variants_;
  pugi::xml_node next_;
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
