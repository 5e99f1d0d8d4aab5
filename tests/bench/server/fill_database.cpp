// Makes the database of a server with a long past, through the real store.
//
// Usage: fill-database FILE PLAYERS GAMES [slow]. The players are called p1, p2 and so on. With
// `slow`, the games are in play, at days a move.

#include <fmt/format.h>

#include <random>

#include "server/model/standing.hpp"
#include "server/store/store.hpp"

namespace inarow::server {
namespace {

FinishedGameRow random_game(std::int64_t number, const BySide<Seat>& seats,
                            std::mt19937_64& random) {
  const Settings settings{
      {}, {std::chrono::minutes{5}, std::chrono::seconds{3}}, true, Millis{60'000}};
  const std::int64_t unix_ms = 1'700'000'000'000 + 10 * number;
  const GameId id = base32(unix_ms / 1000, 6) + base32(random(), 9);
  FinishedGameRow row{.game = {{id, settings, false, seats, unix_ms}}, .ended_unix_ms = unix_ms};
  Game game;
  while (!game.over()) {
    const Cell cell{static_cast<int>(random() % 3), static_cast<int>(random() % 3)};
    if (game.play(cell)) row.game.moves.push_back({cell, Millis{random() % 2000}});
  }
  row.game.revision = static_cast<Revision>(game.plies());
  row.ending = *game.ending();
  return row;
}

/// Gomoku, up to 40 stones in.
GameRow slow_game(std::int64_t number, const BySide<Seat>& seats, std::mt19937_64& random) {
  const Millis per_move = std::chrono::days{1 + number % 14};
  const Settings settings{
      Ruleset::parse("gomoku").value(), {.per_move = per_move}, true, Millis{60'000}};
  GameRow row{.header = random_game(number, seats, random).game.header,
              .clocks = {per_move, per_move}};
  row.header.settings = settings;
  Game game(settings.rules);
  while (game.plies() < number % 41) {
    const Cell cell{static_cast<int>(random() % 15), static_cast<int>(random() % 15)};
    if (!game.play(cell)) continue;
    game.over() ? game.undo() : row.moves.push_back({cell, std::chrono::hours{5}});
  }
  row.revision = static_cast<Revision>(game.plies());
  return row;
}

void fill(const char* path, int players, int games, bool slow) {
  Store store(path, Store::Durability::crash);
  std::vector<Write> batch;
  std::vector<ScoreRow> scores;
  for (int i = 1; i <= players; ++i) {
    const auto id = static_cast<PlayerId>(i);
    const std::string name = fmt::format("p{}", i);
    batch.emplace_back(PlayerRow{id, {name, name}});
    batch.emplace_back(DeviceRow{id, DeviceRow::first, hash_token(make_token())});
    scores.push_back({id});
  }
  std::mt19937_64 random(1);
  for (int number = 0; number < games; ++number) {
    const std::size_t first = random() % scores.size();
    ScoreRow& a = scores[first];
    ScoreRow& b = scores[(first + 1 + random() % (scores.size() - 1)) % scores.size()];
    if (slow) {
      batch.emplace_back(slow_game(number, {{a.player}, {b.player}}, random));
      continue;
    }
    FinishedGameRow row = random_game(number, {{a.player}, {b.player}}, random);
    const BySide<ScoreRow> after = scored({a, b}, row.ending.result, true, row.ended_unix_ms);
    row.ratings = {{a.rating.value, after.a.rating.value}, {b.rating.value, after.b.rating.value}};
    a = after.a;
    b = after.b;
    batch.emplace_back(GameRow{row.game.header});
    batch.emplace_back(std::move(row));
    if (batch.size() >= 200'000) store.commit(std::exchange(batch, {}));
  }
  batch.insert(batch.end(), scores.begin(), scores.end());
  store.commit(batch);
}

}  // namespace
}  // namespace inarow::server

int main(int argc, char** argv) {
  const bool slow = argc == 5 && std::string_view(argv[4]) == "slow";
  const int players = argc == 4 || slow ? inarow::to_int(argv[2]).value_or(0) : 0;
  const int games = argc == 4 || slow ? inarow::to_int(argv[3]).value_or(-1) : -1;
  try {
    if (players < 2 || games < 0 || std::filesystem::exists(argv[1])) {
      std::fputs("usage: fill-database NEW-FILE PLAYERS GAMES [slow]\n", stderr);
      return 2;
    }
    inarow::server::fill(argv[1], players, games, slow);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "fill-database: %s\n", error.what());
    return 1;
  }
}
