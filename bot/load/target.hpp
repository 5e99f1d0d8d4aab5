#pragma once

#include "common/io/address/address.hpp"

namespace inarow::load {

struct Target {
  Address address;
  /// The address is that of the web page, and the load comes as from browsers.
  bool websocket = false;
};

}  // namespace inarow::load
