// A Gomocup engine that does not think, so that a match between two of them times only the runner.
// It takes the first free cell of one shuffled order: every game is the same, under any runner.

#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

class InstantBot {
 public:
  void start(int side) {
    side_ = side;
    free_.resize(static_cast<std::size_t>(side) * side);
    std::iota(free_.begin(), free_.end(), 0);
    std::ranges::shuffle(free_, std::mt19937(side));
  }

  void restart() { start(side_); }

  /// Reads "x,y".
  void occupy(std::istream& words) {
    int x = 0;
    int y = 0;
    char comma = 0;
    if (words >> x >> comma >> y) std::erase(free_, y * side_ + x);
  }

  void move() {
    if (free_.empty()) return;
    std::cout << free_.back() % side_ << ',' << free_.back() / side_ << '\n';
    free_.pop_back();
  }

 private:
  int side_ = 0;
  std::vector<int> free_;
};

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  InstantBot bot;
  // Reading flushes what has been written.
  for (std::string line; std::getline(std::cin, line) && !line.starts_with("END");) {
    std::istringstream words(line);
    if (line.find_first_of("0123456789") == 0) bot.occupy(words);
    std::string command;
    words >> command;
    if (int side = 0; command == "START" && words >> side) {
      bot.start(side);
      std::cout << "OK\n";
    }
    if (command == "RESTART") {
      bot.restart();
      std::cout << "OK\n";
    }
    if (command == "ABOUT") std::cout << "name=\"instant\"\n";
    if (command == "TURN") bot.occupy(words);
    if (command == "TURN" || command == "BEGIN" || command == "DONE") bot.move();
  }
}
