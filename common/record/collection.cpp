#include "common/record/collection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "common/record/annotation.hpp"
#include "common/record/position_matcher.hpp"
#include "common/record/reader.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/parse.hpp"
#include "common/text/search_key.hpp"

namespace inarow {
namespace {

constexpr int byte_values = 256;
/// What an entry of a map takes beside its text.
constexpr std::size_t map_entry_bytes = 160;

int bytes_a_stone(const Ruleset& rules) { return rules.cells() > byte_values ? 2 : 1; }

bool fits_outcome(GameCollection::Filter::Outcome outcome, Result result, Side side) {
  const std::array wanted{result,       Result::a_wins, Result::b_wins,
                          Result::draw, win_for(side),  win_for(other(side))};
  return result == wanted.at(outcome);
}

}  // namespace

void GameCollection::Tally::add(Result result) {
  ++games;
  if (result == Result::draw) ++draws;
  for (const Side side : both_sides) wins[side] += result == win_for(side) ? 1 : 0;
}

std::optional<double> GameCollection::Tally::score(Side side) const {
  const int decided = wins.a + wins.b + draws;
  return decided == 0 ? std::nullopt : std::optional((wins[side] + draws / 2.0) / decided);
}

GameCollection::GameCollection(std::istream& stream, const Ruleset& rules,
                               std::string_view extension, std::string_view encoding) {
  for (GameReader reader(stream, rules, extension, encoding); size() + unreadable_ <= most_games;) {
    const auto read = reader.next();
    if (!read) break;
    *read ? add(read->value()) : add(read->error());
  }
  rows_.shrink_to_fit();
  packed_.shrink_to_fit();
  tags_.shrink_to_fit();
}

void GameCollection::add(const ReadError& fault) {
  if (++unreadable_ == 1) first_fault_ = fault;
}

void GameCollection::add(const ReadGame& read) {
  const int number = size() + unreadable_ + 1;
  if (number > most_games) {
    return add(ReadError{read.line,
                         fmt::format("the file has more than the limit of {} games", most_games),
                         {ReadFault::too_large}});
  }
  const Game& game = read.game;
  const Ruleset& rules = game.rules();
  has_undecoded_text_ = has_undecoded_text_ || read.has_undecoded_text;
  const auto ending = game.over() ? game.ending() : read.ending;
  rows_.push_back(
      {.number = number,
       .start = static_cast<std::uint32_t>(packed_.size()),
       .first_tag = static_cast<std::uint32_t>(tags_.size()),
       .players = {text_number(read.players.a), text_number(read.players.b)},
       .chosen = text_number(fmt::format("{}", fmt::join(words_of(game.chosen(), rules), " "))),
       .plies = static_cast<std::uint16_t>(game.plies()),
       .set_plies = static_cast<std::uint16_t>(read.set_plies),
       .set_up = static_cast<std::uint16_t>(read.set_up),
       .id_bytes = static_cast<std::uint16_t>(read.id.size()),
       .rules = rules,
       .ending = read.ending,
       .result = ending ? ending->result : Result::unknown,
       .names_rules = read.names_rules});
  for (const Cell cell : game.moves()) {
    const int index = cell.row * rules.width() + cell.col;
    packed_ += static_cast<char>(index % byte_values);
    if (bytes_a_stone(rules) == 2) packed_ += static_cast<char>(index / byte_values);
  }
  packed_ += read.id;
  for (const auto& [name, value] : read.properties) {
    if (read.tree.empty() || name == "DT" || name == "EV")
      tags_.push_back({text_number(name), text_number(value)});
  }
  for (const Note& note : read.notes) {
    notes_[number].push_back(note);
    text_bytes_ += map_entry_bytes + note.comment.size();
  }
  if (read.tree.empty()) return;
  auto sgf = Variations::of(read).map([](const Variations& tree) { return to_sgf(tree); });
  if (sgf) sgf->shrink_to_fit();
  text_bytes_ += map_entry_bytes + (sgf ? sgf->size() : 0);
  trees_.emplace(number, std::move(sgf));
}

std::size_t GameCollection::bytes() const {
  return rows_.capacity() * sizeof(Row) + packed_.capacity() + tags_.capacity() * sizeof(Tag) +
         text_bytes_;
}

GameCollection::Page GameCollection::list(const Filter& filter, int skip, int count,
                                          const std::optional<Game>& position) const {
  const auto passes = test_for(filter);
  const PositionMatcher matcher(position.value_or(Game()));
  Page page;
  for (const Row& row : rows_) {
    if (!passes(row) || (position && ways_to(matcher, row) == 0)) continue;
    if (page.total++ < skip || std::ssize(page.games) >= count) continue;
    const GameDetails details = details_in(tags_of(row));
    page.games.push_back({row.number,
                          row.rules,
                          {std::string(texts_[row.players.a]), std::string(texts_[row.players.b])},
                          player_name(details.date),
                          player_name(details.event),
                          row.result,
                          row.plies});
  }
  return page;
}

GameCollection::Exploration GameCollection::explore(const Game& position,
                                                    const Filter& filter) const {
  const auto passes = test_for(filter);
  const PositionMatcher matcher(position);
  Exploration found;
  std::map<std::vector<Cell>, Tally> moves;
  // Few pairs of these two occur, so each is turned to the asker's board only once.
  std::map<std::pair<PositionMatcher::Ways, Cell>, Tally*> known;
  for (const Row& row : rows_) {
    const auto ways = ways_to(matcher, row);
    if (ways == 0 || !passes(row)) continue;
    found.tally.add(row.result);
    if (row.plies == position.plies()) continue;
    const Cell next = stone(row, position.plies());
    Tally*& tally = known[{ways, next}];
    if (tally == nullptr) tally = &moves[matcher.images(ways, next)];
    tally->add(row.result);
  }
  for (const auto& [cells, tally] : moves) found.moves.push_back({cells, tally});
  std::ranges::stable_sort(found.moves, std::greater(),
                           [](const Continuation& move) { return move.tally.games; });
  return found;
}

Read<ReadGame> GameCollection::game(int number) const {
  const auto row = std::ranges::lower_bound(rows_, number, {}, &Row::number);
  if (row == rows_.end() || row->number != number)
    return error_at(0, fmt::format("the file has no readable game {}", number));
  ReadGame read{
      .game = Game(row->rules),
      .players = {std::string(texts_[row->players.a]), std::string(texts_[row->players.b])},
      .ending = row->ending,
      .set_plies = row->set_plies,
      .id = packed_.substr(row->start + row->plies * bytes_a_stone(row->rules), row->id_bytes),
      .properties = tags_of(*row),
      .names_rules = row->names_rules};
  if (notes_.contains(number)) read.notes = notes_.at(number);
  for (int ply = 0; ply < row->plies; ++ply) {
    if (auto played = play_written(read.game, {.cell = stone(*row, ply)}); !played)
      return tl::unexpected(std::move(played.error()));
  }
  const auto chosen = choices_in(texts_[row->chosen], row->rules);
  return add_chosen(read, chosen.value_or(std::vector<OpeningChoice>())).map([&read] {
    return std::move(read);
  });
}

Read<Variations> GameCollection::variations(int number) const {
  const auto tree_of = [](const ReadGame& read) { return Variations::of(read); };
  const auto tree = trees_.find(number);
  if (tree == trees_.end()) return game(number).and_then(tree_of);
  return tree->second.and_then([&](const std::string& sgf) {
    std::istringstream stream(sgf);
    return GameReader(stream, {}).next().value().and_then(tree_of);
  });
}

GameCollection::Text GameCollection::text_number(const std::string& text) {
  const auto [entry, is_new] = text_numbers_.try_emplace(text, static_cast<Text>(texts_.size()));
  if (is_new) {
    texts_.emplace_back(entry->first);
    text_bytes_ += map_entry_bytes + text.size();
  }
  return entry->second;
}

Cell GameCollection::stone(const Row& row, int ply) const {
  const int size = bytes_a_stone(row.rules);
  const std::size_t at = row.start + static_cast<std::size_t>(ply) * size;
  const int index =
      static_cast<unsigned char>(packed_[at]) + (size == 2 ? packed_[at + 1] * byte_values : 0);
  return {index / row.rules.width(), index % row.rules.width()};
}

PositionMatcher::Ways GameCollection::ways_to(const PositionMatcher& position,
                                              const Row& row) const {
  if (position.plies() < row.set_up) return 0;
  return position.ways(row.rules, row.plies, [&](int ply) { return stone(row, ply); });
}

Properties GameCollection::tags_of(const Row& row) const {
  const std::size_t end = &row == &rows_.back() ? tags_.size() : (&row + 1)->first_tag;
  Properties tags;
  for (std::size_t at = row.first_tag; at < end; ++at)
    tags.push_back({std::string(texts_[tags_[at].name]), std::string(texts_[tags_[at].value])});
  return tags;
}

std::function<bool(const GameCollection::Row&)> GameCollection::test_for(
    const Filter& filter) const {
  enum Fit : std::uint8_t { untested, unlike, part, whole };
  const std::string wanted = search_key(trimmed(filter.player));
  std::vector<Fit> fits(texts_.size(), wanted.empty() ? part : untested);
  Fit needed = part;
  for (const Row& row : rows_) {
    for (const Text player : {row.players.a, row.players.b}) {
      if (fits[player] != untested) continue;
      const std::string name = search_key(texts_[player]);
      fits[player] = name.find(wanted) == std::string::npos ? unlike : part;
      if (name == wanted) needed = fits[player] = whole;
    }
  }
  const auto side = wanted.empty() ? filter.side.value_or(Side::a) : filter.side;
  return [fits = std::move(fits), needed, side, outcome = filter.outcome](const Row& row) {
    return std::ranges::any_of(both_sides, [&](Side each) {
      return side.value_or(each) == each && fits[row.players[each]] == needed &&
             fits_outcome(outcome, row.result, each);
    });
  };
}

}  // namespace inarow
