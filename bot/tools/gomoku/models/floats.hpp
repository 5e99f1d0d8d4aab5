#pragma once

#include "bot/search/gomoku/network/weights.hpp"

/// Arithmetic on rows of floats, lane by lane.
namespace inarow::search::gomoku::tuning {

using Floats = weights::RowOf<float>;

template <class Lane>
Floats lanewise(Lane lane) {
  Floats row;
#pragma omp simd
  for (int i = 0; i < weights::lanes; ++i) row[i] = lane(i);
  return row;
}

inline Floats operator+(const Floats& a, const Floats& b) {
  return lanewise([&](int i) { return a[i] + b[i]; });
}
inline Floats operator*(const Floats& a, const Floats& b) {
  return lanewise([&](int i) { return a[i] * b[i]; });
}
inline Floats operator*(const Floats& a, float factor) {
  return lanewise([&](int i) { return a[i] * factor; });
}
inline void operator+=(Floats& a, const Floats& b) {
#pragma omp simd
  for (int i = 0; i < weights::lanes; ++i) a[i] += b[i];
}

inline float dot(const Floats& a, const Floats& b) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < weights::lanes; ++i) sum += a[i] * b[i];
  return sum;
}

inline Floats clipped(const Floats& row, float ceiling) {
  return lanewise([&](int i) {
    const float value = row[i] > 0 ? row[i] : 0;
    return value < ceiling ? value : ceiling;
  });
}

/// What is left of `slope` behind a clip that put out `value`.
inline Floats through_clip(const Floats& slope, const Floats& value, float ceiling) {
  return lanewise([&](int i) {
    const float passed = slope[i];
    return value[i] > 0 && value[i] < ceiling ? passed : 0;
  });
}

}  // namespace inarow::search::gomoku::tuning
