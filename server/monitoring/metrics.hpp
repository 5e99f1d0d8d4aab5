#pragma once

#include <string>

#include "server/monitoring/counters.hpp"

namespace inarow::server {

/// `counters` in Prometheus's text format. It may be called from any thread.
std::string prometheus_text(const Counters& counters, Instant real);

}  // namespace inarow::server
