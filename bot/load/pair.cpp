#include "bot/load/pair.hpp"

#include <algorithm>

#include "bot/engine/plain_acts.hpp"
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
  acts_.clear();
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
  Probe& mover = *players_[first.side == game_.actor() ? 0 : 1].probe;
  Act act;
  do {
    act = engine::act_for(
        {static_cast<int>(random_() % rules.height()), static_cast<int>(random_() % rules.width())},
        game_);
  } while (!game_.act(act));
  const auto revision = static_cast<std::uint32_t>(acts_.size());
  acts_.push_back(act);
  const Cell* const cell = std::get_if<Cell>(&act);
  if (cell == nullptr) {
    v1::ClientMessage choice = requests::move(id_, Revision{revision}, act);
    return mover.ask(choice);
  }
  // One message for all moves, so that none allocates.
  thread_local v1::ClientMessage request;
  v1::Move& move = *request.mutable_move();
  move.set_game_id(id_);
  move.set_revision(revision);
  move.mutable_cell()->set_row(cell->row);
  move.mutable_cell()->set_col(cell->col);
  mover.ask(request);
}

void Pair::on_message(Player& player, const v1::ServerMessage& message) {
  if (message.has_moved()) {
    const v1::Moved& moved = message.moved();
    const auto cell = wire::read(moved.move().cell());
    expect(moved.ply() > 0 && moved.ply() <= game_.moves().size() &&
               cell == game_.moves()[moved.ply() - 1],
           "each move has its number");
    return on_act(player, moved.game_id(), moved.revision(), cell);
  }
  if (message.has_chose()) {
    const v1::Chose& chose = message.chose();
    return on_act(player, chose.game_id(), chose.revision(),
                  wire::read(chose.choice(), chose.count(), chose.offer()));
  }
  if (message.has_game()) return on_game(player, message.game());
  if (message.has_ended()) {
    const v1::Ending& ending = message.ended().ending();
    expect(message.ended().game_id() == id_ && player.acts_heard == game_.acts() && game_.over() &&
               wire::read(ending) == game_.ending(),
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
  player.acts_heard = 0;
  if (++seated_ == 1) {
    id_ = game.id();
    return;
  }
  expect(game.id() == id_ && players_[0].side != players_[1].side, "both sit at one board");
  owner_.on_turn(*this, false);
}

void Pair::on_act(Player& player, const GameId& id, std::uint32_t revision,
                  const std::optional<Act>& act) {
  const int heard = ++player.acts_heard;
  expect(id == id_ && heard <= game_.acts() && std::cmp_equal(revision, heard) &&
             act == acts_[heard - 1],
         "both players hear each move as it was played, once and in order");
  if (heard == game_.acts() && player.side == game_.actor()) owner_.on_turn(*this, game_.over());
}

}  // namespace inarow::load
