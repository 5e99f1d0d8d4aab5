#pragma once

#include <memory>

#include "common/io/address/address.hpp"

namespace inarow {

/// While the handle is kept, the system gives that port to no outgoing connection. It refuses
/// connections there, and an Acceptor can still have it. Null if it cannot be bound.
[[nodiscard]] std::shared_ptr<void> reserve_port(const Address& address);

}  // namespace inarow
