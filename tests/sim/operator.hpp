#pragma once

#include "server/model/orders.hpp"
#include "tests/sim/world.hpp"

namespace inarow::sim {

/// Any of the operator's orders, about one of `names` or the game or tournament `id`. `pick(n)`
/// chooses a number below n.
server::Order any_order(const std::function<int(int)>& pick, const std::vector<std::string>& names,
                        const std::string& id);

/// Where the client with that name connects from. Some share an address.
std::string address_of(const std::string& name);

}  // namespace inarow::sim
