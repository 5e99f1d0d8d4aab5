#pragma once

#include <stdexcept>

namespace inarow::server {

/// The address cannot be bound; another may do.
class CannotListen : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace inarow::server
