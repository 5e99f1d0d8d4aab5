#include "bot/search/solver/bounds_table.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace inarow::search {
namespace {

/// Zeroed memory that the system provides only as it is touched.
std::uint64_t* reserve(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (memory == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "cannot reserve the solver's table");
  }
#ifdef MADV_HUGEPAGE
  // Huge pages spare most probes a TLB miss. The start is left out so that a small table stays
  // small.
  constexpr std::size_t start = BoundsTable::exact_from_bytes;
  if (bytes > start) madvise(static_cast<char*>(memory) + start, bytes - start, MADV_HUGEPAGE);
#endif
  return static_cast<std::uint64_t*>(memory);
}

}  // namespace

BoundsTable::BoundsTable(std::size_t most_bytes)
    : reserved_bytes_(std::bit_floor(std::max(most_bytes, bucket_bytes))),
      buckets_(std::min(reserved_bytes_, exact_from_bytes) / bucket_bytes),
      slots_(reserve(reserved_bytes_)) {}

BoundsTable::~BoundsTable() { munmap(slots_, reserved_bytes_); }

void BoundsTable::grow() {
  const std::size_t old_buckets = std::exchange(buckets_, 2 * buckets_);
  for (std::size_t index = 0; index < old_buckets; ++index) {
    // An entry either stays in its bucket or moves to the new half, so none is met twice.
    for (const std::uint64_t entry :
         {std::exchange(slots_[2 * index], 0), std::exchange(slots_[2 * index + 1], 0)}) {
      const std::uint64_t high_bits = (index - scatter(entry)) & (old_buckets - 1);
      if (entry != 0) place((entry & check_mask) | (high_bits << score_shift), entry);
    }
  }
}

}  // namespace inarow::search
