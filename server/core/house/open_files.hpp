#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "server/core/quota/quotas.hpp"

namespace inarow::server {

/// Whether the house answers it from, or adds it to, what it keeps for the asker.
bool is_about_files(const v1::Study& study);
Refusal file_not_open();

/// The server's account of what the house keeps for each connection: the file that it read last,
/// and the game that it saved last. Each is claimed in full before its first byte is passed on.
class OpenFiles {
 public:
  OpenFiles(const Limits& limits, Quotas& quotas) : limits_(limits), quotas_(quotas) {}

  /// The number under which the house keeps the asker's files, which is `fresh` if it had none.
  /// A refusal changes nothing.
  Refusable<std::uint64_t> admit(ConnectionId asker, const std::string& holder,
                                 const v1::Study& study, std::uint64_t fresh, Instant now);
  /// The number that it had, if any.
  std::optional<std::uint64_t> close(ConnectionId asker);

  /// The connection that has asked nothing for the longest. There must be one.
  ConnectionId idlest() const { return idle_.due(never).value(); }
  Instant next_deadline() const { return idle_.next(); }
  std::size_t size() const { return files_.size(); }

 private:
  struct Part {
    int kibibytes = 0;
    Quotas::Claim claim;
  };

  struct Entry {
    std::uint64_t number = 0;
    Part read;
    Part written;
    Instant deadline = never;
  };

  const Limits& limits_;
  Quotas& quotas_;
  std::map<ConnectionId, Entry> files_;
  Deadlines<ConnectionId> idle_;
};

}  // namespace inarow::server
