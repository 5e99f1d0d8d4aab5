#include "bot/house/kept_files.hpp"

#include <google/protobuf/arena.h>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

#include "bot/house/messages.hpp"
#include "bot/house/tree_messages.hpp"
#include "common/record/written_game.hpp"

namespace inarow::bot {
namespace {

/// Under the frame that a server takes.
constexpr std::size_t piece_bytes = 60'000;

auto not_kept() { return refuse(v1::ERROR_CODE_SUPERSEDED, "that is no longer kept"); }

/// Assigning an empty string would keep the memory.
void release(std::string& bytes) { std::string().swap(bytes); }

v1::Caption caption_of(const GameDetails& details, Result result) {
  v1::Caption caption;
  caption.set_a(player_name(details.players.a));
  caption.set_b(player_name(details.players.b));
  caption.set_date(player_name(details.date));
  caption.set_event(player_name(details.event));
  caption.set_result_text(player_name(details.result));
  if (result != Result::unknown) caption.set_result(code_of<v1::Result>(result));
  return caption;
}

GameCollection::Filter filter_of(const v1::Study::Filter& message) {
  using Filter = GameCollection::Filter;
  Filter filter{message.player()};
  if (message.result() == v1::RESULT_A) filter.outcome = Filter::a_wins;
  if (message.result() == v1::RESULT_B) filter.outcome = Filter::b_wins;
  if (message.result() == v1::RESULT_DRAW) filter.outcome = Filter::draw;
  return filter;
}

Reply game_for(const GameCollection& games, int number, bool may_lose_branches = false) {
  const auto read = games.game(number);
  if (!read) return tl::unexpected(refusal_for(read.error()));
  auto tree = games.variations(number);
  if (!tree && may_lose_branches) tree = Variations(read->game);
  if (!tree) return tl::unexpected(refusal_for(tree.error()));
  return tree_message(*tree, read->game.rules().has_opening()).map([&](v1::Variations&& message) {
    const auto ending = read->game.over() ? read->game.ending() : read->ending;
    *message.mutable_caption() =
        caption_of(tree->details(), ending ? ending->result : Result::unknown);
    message.set_rules_assumed(!read->names_rules);
    message.set_undecoded(games.has_undecoded_text());
    message.set_games(games.size());
    message.set_skipped(games.unreadable());
    if (const auto& fault = games.first_fault())
      message.set_skipped_line(static_cast<std::uint32_t>(fault->line));
    v1::Analysis analysis;
    *analysis.mutable_variations() = std::move(message);
    return analysis;
  });
}

Refusable<GameCollection> games_in(const v1::Study::File& file) {
  return board_rules(file.ruleset())
      .and_then([&](const Ruleset& rules) -> Refusable<GameCollection> {
        std::istringstream content(file.content());
        GameCollection games(content, rules,
                             std::filesystem::path(file.name()).extension().string(),
                             file.encoding());
        if (games.size() > 0) return games;
        if (const auto& fault = games.first_fault()) return tl::unexpected(refusal_for(*fault));
        return bad_request("there is no game in that file", {.cause = v1::CAUSE_NO_GAME});
      });
}

int within_a_file(std::uint32_t index) {
  return static_cast<int>(std::min<std::uint32_t>(index, GameCollection::most_games));
}

v1::Analysis list_for(const GameCollection& games, const v1::Study::Games& wanted) {
  const auto page = games.list(filter_of(wanted.filter()), within_a_file(wanted.first()),
                               static_cast<int>(std::min(wanted.count(), 50U)));
  v1::Analysis analysis;
  analysis.mutable_games()->set_count(page.total);
  for (const GameCollection::Summary& game : page.games) {
    v1::Analysis::Games::Entry& entry = *analysis.mutable_games()->add_entries();
    entry.set_index(game.number - 1);
    *entry.mutable_caption() = caption_of({game.players, game.date, game.event}, game.result);
    entry.set_moves(game.plies);
  }
  return analysis;
}

Reply exploration_for(const GameCollection& games, const v1::Study::Explore& wanted) {
  return game_of(wanted.position()).map([&](const Game& position) {
    v1::Analysis analysis;
    v1::Analysis::Explored& explored = *analysis.mutable_explored();
    for (const auto& [cells, tally] : games.explore(position, filter_of(wanted.filter())).moves) {
      v1::Analysis::Explored::Move& move = *explored.add_moves();
      *move.mutable_cell() = wire::write(cells.front());
      move.set_games(tally.games);
      move.set_wins(tally.wins[position.to_move()]);
      move.set_draws(tally.draws);
      move.set_losses(tally.wins[other(position.to_move())]);
    }
    return analysis;
  });
}

}  // namespace

Reply KeptFiles::answer(std::uint64_t file, const v1::Study& study) {
  File& own = files_[file];
  Reply reply;
  if (study.has_more()) {
    reply = own.give_piece(study.more());
  } else {
    release(own.outgoing);
    const bool is_piece = study.has_read_piece() || study.has_write_piece();
    reply = is_piece ? own.take_piece(study) : own.answer(study);
    if (reply && reply->ByteSizeLong() > piece_bytes) {
      own.outgoing = reply->SerializeAsString();
      reply = own.give_piece(0);
    }
  }
  const auto others_bytes = [file](const auto& entry) {
    return entry.first == file ? 0 : entry.second.bytes();
  };
  std::size_t held = 0;
  for (const auto& [number, each] : files_) held += each.bytes();
  while (held > most_bytes_ && held > own.bytes()) {
    const auto largest = std::ranges::max_element(files_, {}, others_bytes);
    held -= largest->second.bytes();
    files_.erase(largest);
  }
  return reply;
}

std::size_t KeptFiles::File::bytes() const {
  return incoming.size() + outgoing.size() + (games ? games->bytes() : 0);
}

Reply KeptFiles::File::take_piece(const v1::Study& study) {
  const v1::Piece& piece = study.has_read_piece() ? study.read_piece() : study.write_piece();
  if (piece.offset() == 0) {
    release(incoming);
    size = piece.size();
    is_read = study.has_read_piece();
    if (is_read) games.reset();
  }
  if (piece.offset() != incoming.size() || piece.size() != size ||
      is_read != study.has_read_piece()) {
    return not_kept();
  }
  if (piece.content().size() > size - incoming.size())
    return bad_request("the pieces are more than their size");
  incoming += piece.content();
  if (incoming.size() < size) return v1::Analysis();
  google::protobuf::Arena arena;
  v1::Study& whole = *v1::Study::default_instance().New(&arena);
  // The server has let it pass as a file, so it may be no other question.
  if (!parse_within_bounds(std::exchange(incoming, {}), whole) ||
      !(is_read ? whole.has_read() : whole.has_write())) {
    return bad_request("the pieces make no file");
  }
  return answer(whole);
}

Reply KeptFiles::File::give_piece(std::uint64_t offset) {
  if (offset >= outgoing.size()) return not_kept();
  v1::Analysis analysis;
  v1::Piece& piece = *analysis.mutable_piece();
  piece.set_content(outgoing.substr(offset, piece_bytes));
  piece.set_offset(offset);
  piece.set_size(outgoing.size());
  if (offset + piece_bytes >= outgoing.size()) release(outgoing);
  return analysis;
}

Reply KeptFiles::File::answer(const v1::Study& study) {
  release(incoming);
  if (study.has_write()) {
    return sgf_of(study.write()).map([](std::string&& sgf) {
      v1::Analysis analysis;
      analysis.set_sgf(std::move(sgf));
      return analysis;
    });
  }
  if (study.has_read()) {
    games.reset();
    auto read = games_in(study.read());
    if (!read) return tl::unexpected(read.error());
    games = std::move(*read);
    // A fault in the first game's variations must not keep the others from being opened.
    return game_for(*games, games->list({}, 0, 1).games.front().number, games->size() > 1);
  }
  if (!games) return not_kept();
  if (study.has_games()) return list_for(*games, study.games());
  if (study.has_game()) return game_for(*games, within_a_file(study.game()) + 1);
  return exploration_for(*games, study.explore());
}

}  // namespace inarow::bot
