#include "tests/sim/operator.hpp"

namespace inarow::sim {

std::string address_of(const std::string& name) {
  return "192.0.2." + std::to_string(name.empty() ? 0 : name.back() % 3);
}

server::Order any_order(const std::function<int(int)>& pick, const std::vector<std::string>& names,
                        const std::string& id) {
  using namespace server::order;
  const auto named = [](const std::string& text) { return Name{text, text}; };
  const Name name = named(names[pick(static_cast<int>(names.size()))]);
  const Who who = pick(3) == 1 ? Who(Subnet::parse(address_of(name.text)).value()) : name;
  const Millis term = pick(3) * std::chrono::seconds{5};
  switch (pick(24)) {
    case 0: return ListPlayers{};
    case 1: return ListGames{};
    case 2: return ListBans{};
    case 3: return Kick{who, "out"};
    case 4: return Ban{who, "it's \"out\"", term};
    case 5: return Unban{who};
    case 6: return Mute{name, "hush", term};
    case 7: return Unmute{name};
    case 8: return Add{named(name.text + "x"), "a token from the operator"};
    case 9: return Rename{name, named(name.text + "y")};
    case 10: return Delete{name};
    case 11: return ResetToken{name, "a token from the operator"};
    case 12: return Announce{"hello"};
    case 13: return Drain{};
    case 14: return Warn{name, "careful"};
    case 15: return Appoint{name};
    case 16: return server::order::Link{name, "a code from the operator"};
    case 17: return Close{pick(3), "seen"};
    case 18: return Notice{pick(2) == 0 ? "" : "club night"};
    case 19: return ListReports{};
    case 20:
    case 21: return Disqualify{name, "an engine"};
    default: return Abort{id};
  }
}

}  // namespace inarow::sim
