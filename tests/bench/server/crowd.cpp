// Thousands of real clients, which reconnect as anyone's do.
//
// Usage: bench-crowd players ADDRESS PAIRS. Prints "moved" once every game is under way, and again
//        after each outage, once every game has had another move.
//        bench-crowd guests ADDRESS COUNT. They all dial at once. Prints "arrived" once all are in.

#include <fmt/format.h>

#include <cstdio>
#include <deque>

#include "common/identity/secret.hpp"
#include "common/protocol/requests.hpp"
#include "common/remote/client.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

void say(const char* word) {
  std::puts(word);
  std::fflush(stdout);
}

class Players {
 public:
  Players(EventLoop& loop, Address address, int pairs)
      : loop_(loop), address_(std::move(address)), pairs_(pairs) {
    constexpr int arriving_at_once = 64;
    for (int pair = 0; pair < arriving_at_once; ++pair) seat_pair();
  }

 private:
  class Player final : private SessionObserver {
   public:
    Player(Players& all, const std::string& name, const std::string& opponent)
        : all_(all),
          client_(all.loop_, *this, {.address = all.address_, .name = name, .token = all.token_}) {
      client_.session().seek(
          requests::seek({Ruleset::parse("20x20x20").value(), {24h}, true}, opponent));
    }

   private:
    void on_failed(const Refusal& cause) override { throw std::runtime_error(cause.reason); }

    void on_interrupted(const std::string& /*cause*/) override {
      if (all_.moved_ == all_.pairs_) {
        all_.moved_ = 0;
        ++all_.plies_;
      }
      for (const GameView* view : client_.session().own_games()) on_settled(*view);
    }

    void on_settled(const GameView& view) override {
      const int ply = view.game.plies();
      if (view.you != view.game.to_move() || ply < std::exchange(asked_, std::max(asked_, ply)))
        return;
      if (ply >= all_.plies_) return;
      ++asked_;
      client_.session().request(requests::move(view.id, view.revision, Cell{ply / 19, ply % 19}));
    }

    void on_moved(const GameView& view) override {
      if (view.you != view.game.to_move() || view.game.plies() != all_.plies_) return;
      if (++all_.moved_ == all_.pairs_) say("moved");
      all_.seat_pair();
    }

    Players& all_;
    /// The first ply that has not been asked for.
    int asked_ = 0;
    Client client_;
  };

  void seat_pair() {
    if (std::ssize(players_) == std::ptrdiff_t{2} * pairs_) return;
    const std::string first = fmt::format("{}-{}a", run_, players_.size());
    const std::string second = fmt::format("{}-{}b", run_, players_.size());
    players_.emplace_back(*this, first, second);
    players_.emplace_back(*this, second, first);
  }

  EventLoop& loop_;
  Address address_;
  int pairs_;
  std::string run_ = base32(secure_random(), 6);
  std::string token_ = make_token();
  /// How far each game is to go, and how many have got there.
  int plies_ = 2;
  int moved_ = 0;
  std::deque<Player> players_;
};

class Guests {
 public:
  Guests(EventLoop& loop, const Address& address, int count) : missing_(count) {
    for (; count > 0; --count) guests_.emplace_back(*this, loop, address);
  }

 private:
  class Guest final : private SessionObserver {
   public:
    Guest(Guests& all, EventLoop& loop, Address address)
        : all_(all), loop_(loop), address_(std::move(address)) {
      dial();
    }

   private:
    void dial() {
      SessionObserver& observer = *this;
      client_.emplace(loop_, observer, ClientOptions{.address = address_, .token_group = "none"});
    }

    // Whoever has not got in within 10 s is told so, and tries again.
    void on_failed(const Refusal& /*cause*/) override {
      loop_.post([this] { dial(); });
    }

    void on_online(const v1::Welcome& /*welcome*/, bool again) override {
      if (!again && --all_.missing_ == 0) say("arrived");
    }

    Guests& all_;
    EventLoop& loop_;
    Address address_;
    std::optional<Client> client_;
  };

  int missing_;
  std::deque<Guest> guests_;
};

int run_crowd(std::string_view kind, const Address& address, int count) {
  raise_descriptor_limit();
  EventLoop loop;
  std::optional<Players> players;
  std::optional<Guests> guests;
  if (kind == "players") {
    players.emplace(loop, address, count);
  } else {
    guests.emplace(loop, address, count);
  }
  Timer end(loop, [&loop] { loop.stop(); });
  end.set(EventLoop::now() + 20min);
  loop.run();
  return 0;
}

}  // namespace
}  // namespace inarow

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: bench-crowd players|guests ADDRESS COUNT");
  return inarow::run_crowd(argv[1], inarow::Address::parse_list(argv[2]).value(),
                           std::stoi(argv[3]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
