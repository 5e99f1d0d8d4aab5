#pragma once

#include <string>
#include <vector>

#include "common/io/address/address.hpp"

namespace inarow::client {

/// How far away someone can be and still reach an address. The widest comes first.
enum class Reach : std::uint8_t { internet, local_network, this_machine };

Reach reach_of(const std::string& host);

/// The addresses at which others can reach a server bound to `bound`, likeliest first. For a
/// wildcard these are the machine's own.
std::vector<Address> reachable_addresses(const Address& bound);

}  // namespace inarow::client
