#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <vector>

namespace inarow::search {

/// Runs `work(i)` for each `i` below `count` at once, number 0 on the calling thread. When that one
/// returns or throws, `stop` is set, and the others are waited for.
inline void in_parallel(int count, std::atomic<bool>& stop, const std::function<void(int)>& work) {
  // Each waits for its thread as it is destroyed.
  std::vector<std::future<void>> threads;
  try {
    for (int i = 1; i < count; ++i) threads.push_back(std::async(std::launch::async, work, i));
    work(0);
  } catch (...) {
    stop = true;
    throw;
  }
  stop = true;
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace inarow::search
