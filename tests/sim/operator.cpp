#include "tests/sim/operator.hpp"

namespace inarow::sim {

std::string address_of(const std::string& name) {
  return "192.0.2." + std::to_string(name.empty() ? 0 : name.back() % 3);
}

server::Order any_order(const std::function<int(int)>& pick, const std::vector<std::string>& names,
                        const std::string& id) {
  const std::string& name = names[pick(static_cast<int>(names.size()))];
  const std::string who = pick(3) == 1 ? address_of(name) : name;
  switch (pick(16)) {
    case 0: return {"players"};
    case 1: return {"games"};
    case 2: return {"bans"};
    case 3: return {"kick", who, "out"};
    case 4: return {"ban", who, "it's \"out\""};
    case 5: return {"unban", who};
    case 6: return {"mute", name};
    case 7: return {"unmute", name};
    case 8: return {"add", name + "x", "a token from the operator"};
    case 9: return {"rename", name, name + "y"};
    case 10: return {"delete", name};
    case 11: return {"reset-token", name, "a token from the operator"};
    case 12: return {"announce", "", "hello"};
    case 13: return {"drain"};
    default: return {"abort", id};
  }
}

}  // namespace inarow::sim
