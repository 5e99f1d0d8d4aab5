#pragma once

#include <memory>
#include <optional>

#include "server/store/store.hpp"
#include "tests/sim/events.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::sim {

/// All that should be stored.
struct Holdings {
  server::Recovered unfinished;
  const std::vector<server::FinishedGameRow>& games;
  const Events& events;
};

/// The real store, which gets every batch that the simulated disk does.
class ReadBack {
 public:
  void add(std::vector<server::Write> batch) { unwritten_.push_back(std::move(batch)); }

  /// Commits the batches, opens the database again, and requires that it holds `expected`, all of
  /// it readable. Returns what a server would start from.
  server::Recovered reopen(const Holdings& expected);

 private:
  std::vector<std::vector<server::Write>> unwritten_;
  std::optional<test::TempFolder> folder_;
  std::optional<server::Store> store_;
};

}  // namespace inarow::sim
