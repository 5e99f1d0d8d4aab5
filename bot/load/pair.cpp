#include "bot/load/pair.hpp"

#include <algorithm>

#include "common/protocol/requests.hpp"

namespace inarow::load {

Pair::Pair(Owner& owner, const std::string& name, std::uint64_t seed)
    : owner_(owner), random_(static_cast<std::uint32_t>(seed)) {
  players_[0].name = name + "a";
  players_[1].name = name + "b";
}

void Pair::connect(EventLoop& loop, const Target& target, const std::string& token) {
  free_ = false;
  for (Player& player : players_) {
    player.busy = true;
    player.probe.emplace(loop, target, player.name, token,
                         [this, &player](const auto& message) { on_message(player, message); });
  }
}

void Pair::start_game(const Settings& settings) {
  free_ = false;
  seated_ = 0;
  game_ = Game(settings.rules);
  for (std::size_t i = 0; i < players_.size(); ++i) {
    v1::ClientMessage request = requests::seek(settings, players_[1 - i].name);
    request.mutable_seek()->set_seek_id(++last_seek_);
    players_[i].busy = true;
    players_[i].probe->ask(request);
  }
}

void Pair::move() {
  const Ruleset& rules = game_.rules();
  const Player& first = players_[0];
  Probe& mover = *players_[first.side == game_.to_move() ? 0 : 1].probe;
  // One message for all moves, so that none allocates.
  thread_local v1::ClientMessage request;
  v1::Move& move = *request.mutable_move();
  move.set_game_id(id_);
  move.set_revision(game_.plies());
  Cell cell;
  do {
    cell = {static_cast<int>(random_() % rules.height()),
            static_cast<int>(random_() % rules.width())};
  } while (!game_.play(cell));
  move.mutable_cell()->set_row(cell.row);
  move.mutable_cell()->set_col(cell.col);
  mover.ask(request);
}

void Pair::on_message(Player& player, const v1::ServerMessage& message) {
  if (message.has_moved()) return on_moved(player, message.moved());
  if (message.has_game()) return on_game(player, message.game());
  if (message.has_ended()) {
    const v1::Ending& ending = message.ended().ending();
    expect(message.ended().game_id() == id_ && player.plies_heard == game_.plies() &&
               game_.over() && wire::read(ending) == game_.ending(),
           "a game ends as its moves say");
    expect(ending.has_a_rating(), "a rated game changes the ratings");
  }
  if (message.has_ended() || message.has_welcome()) player.busy = false;
  const bool done = std::ranges::all_of(
      players_, [](const Player& each) { return !each.busy && each.probe->answered(); });
  if (done && !std::exchange(free_, true)) owner_.on_free(*this);
}

void Pair::on_game(Player& player, const v1::Game& game) {
  const auto side = wire::read(game.your_side());
  expect(side && game.moves().empty() && seated_ < 2, "two challenges start one new game");
  player.side = *side;
  player.plies_heard = 0;
  if (++seated_ == 1) {
    id_ = game.id();
    return;
  }
  expect(game.id() == id_ && players_[0].side != players_[1].side, "both sit at one board");
  owner_.on_turn(*this, false);
}

void Pair::on_moved(Player& player, const v1::Moved& moved) {
  const int ply = ++player.plies_heard;
  expect(moved.game_id() == id_ && ply <= game_.plies() && std::cmp_equal(moved.ply(), ply) &&
             moved.revision() == moved.ply() &&
             wire::read(moved.move().cell()) == game_.moves()[ply - 1],
         "both players hear each move as it was played, once and in order");
  if (player.side == side_after(ply)) owner_.on_turn(*this, game_.over());
}

}  // namespace inarow::load
