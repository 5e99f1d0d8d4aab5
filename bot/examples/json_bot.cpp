// A player for the json protocol: it stays close to the last move. It needs nlohmann/json:
//   g++ -std=c++20 -O2 json_bot.cpp -o json_bot
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace {

using RowAndColumn = std::array<int, 2>;

RowAndColumn choose(const std::vector<RowAndColumn>& moves, std::vector<RowAndColumn> legal) {
  static std::mt19937 random(std::random_device{}());
  std::ranges::shuffle(legal, random);
  const RowAndColumn last = moves.empty() ? legal.front() : moves.back();
  return std::ranges::min(legal, {}, [&](const RowAndColumn& cell) {
    return std::hypot(cell[0] - last[0], cell[1] - last[1]);
  });
}

}  // namespace

int main() try {
  std::cout << "ready\n" << std::flush;
  for (std::string line; std::getline(std::cin, line);) {
    const nlohmann::json turn = nlohmann::json::parse(line);
    std::cout << nlohmann::json(choose(turn.at("moves"), turn.at("legal"))) << '\n' << std::flush;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
