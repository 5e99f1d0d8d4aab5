#pragma once

#include <optional>
#include <string>

#include "common/time/instant.hpp"

namespace inarow::client {

struct Progress {
  int done = 0;
  int total = 0;
  std::string score;
  /// From 0 to 1, for a test that will stop long before the total.
  std::optional<double> towards_verdict;
};

/// On standard error: a line that is redrawn on a terminal, and elsewhere a new one now and then.
class ProgressBar {
 public:
  /// `done` games were played before this run, and say nothing of its pace.
  ProgressBar(int done, Instant now);
  ~ProgressBar() { clear(); }

  void show(const Progress& progress, Instant now);
  /// Makes way for other output, until the next `show`.
  void clear();

 private:
  bool redraws_;
  int done_before_;
  Instant started_;
  Instant printed_at_;
  std::string on_screen_;
};

}  // namespace inarow::client
