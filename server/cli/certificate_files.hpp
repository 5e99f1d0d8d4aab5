#pragma once

#include "server/cli/configuration.hpp"

namespace inarow::server {

/// What `--cert` and `--key-file` name, if they are given. Throws if it cannot be used.
std::optional<Certificate> given_certificate(const Configuration& configuration);

/// What is in those files now, if it is fit to take the old one's place. If not, it logs why.
std::optional<Certificate> renewed_certificate(const Configuration& configuration);

}  // namespace inarow::server
