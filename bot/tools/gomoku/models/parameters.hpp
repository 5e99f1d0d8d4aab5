#pragma once

#include <random>
#include <vector>

#include "bot/tools/gomoku/models/floats.hpp"

namespace inarow::search::gomoku::tuning {

/// A row, and the slope of the loss against it.
struct Learning {
  Floats value{};
  Floats slope{};
};

/// The weights in floating point, as they are being learnt.
class Parameters {
 public:
  /// Small random values, from which they can learn.
  explicit Parameters(std::mt19937_64& random);
  explicit Parameters(const std::vector<weights::Row>& stored);
  std::vector<weights::Row> stored() const;

  Learning& operator[](int row) { return rows_[row]; }

  // These are sums of rows. Each is added up when first needed, and stands until `settle`.
  Learning& profile(weights::Regime regime, weights::Use use, int whose, int index) {
    const int block = (static_cast<int>(regime) * 2 + static_cast<int>(use)) * 2 + whose;
    Sum& sum = sums_[gate_count + block * Profile::count + index];
    if (sum.parts.empty()) sum.parts = weights::parts_of(regime, use, whose, index);
    return total_of(sum);
  }
  Learning& gate(Shape movers, Shape waiters) {
    Sum& sum = sums_[static_cast<int>(movers) * shape_count + static_cast<int>(waiters)];
    if (sum.parts.empty()) sum.parts = weights::parts_of_gate(movers, waiters);
    return total_of(sum);
  }

  /// Hands the slopes of the sums on to their parts, and forgets the sums.
  void settle();
  /// Settles, moves each weight against its slope by Adam with weight decay, and clears the slopes.
  void step(float rate);

 private:
  static constexpr int gate_count = shape_count * shape_count;

  struct Sum {
    std::vector<int> parts;
    Learning* total = nullptr;
  };
  struct Moments {
    Floats mean{};
    Floats square{};
  };

  Learning& total_of(Sum& sum) { return sum.total != nullptr ? *sum.total : add_up(sum); }
  Learning& add_up(Sum& sum);

  std::vector<Learning> rows_ = std::vector<Learning>(weights::row_count);
  std::vector<Sum> sums_ =
      std::vector<Sum>(gate_count + weights::regime_count * 2 * 2 * Profile::count);
  /// Those that have been added up, and in the same order their totals.
  std::vector<Sum*> open_;
  std::vector<Learning> totals_ = std::vector<Learning>(sums_.size());
  std::vector<Moments> moments_ = std::vector<Moments>(weights::row_count);
  int steps_ = 0;
};

}  // namespace inarow::search::gomoku::tuning
