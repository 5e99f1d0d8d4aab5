#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "bot/search/gomoku/network/weights.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

/// The few operations that the network needs, once for each set of vector instructions. All give
/// the same numbers. No vector is passed by value, since how that is done depends on the set.
namespace inarow::search::gomoku {

/// One lane at a time, for any processor.
struct PlainVector {
  void load(const std::int16_t* from) { bits = *from; }
  void store(std::int16_t* to) const { *to = bits; }
  void fill(std::int16_t all) { bits = all; }
  /// Stops at the ends of the range.
  void add(const PlainVector& other) {
    bits = static_cast<std::int16_t>(std::clamp(bits + other.bits, INT16_MIN, INT16_MAX));
  }
  /// Multiplies by `other` / 2^15, rounded. `other` must not be -2^15.
  void scale(const PlainVector& other) {
    bits = static_cast<std::int16_t>(((bits * other.bits >> 14) + 1) >> 1);
  }
  void at_least(const PlainVector& other) { bits = std::max(bits, other.bits); }
  void at_most(const PlainVector& other) { bits = std::min(bits, other.bits); }

  std::int16_t bits;
};

// NOLINTBEGIN(portability-simd-intrinsics)
#if defined(__x86_64__)

#define INAROW_AVX2 [[gnu::target("avx2,bmi,bmi2")]]
#define INAROW_AVX512 [[gnu::target("avx512bw,bmi,bmi2")]]

struct Sse2Vector {
  void load(const std::int16_t* from) {
    bits = _mm_load_si128(reinterpret_cast<const __m128i*>(from));
  }
  void store(std::int16_t* to) const { _mm_store_si128(reinterpret_cast<__m128i*>(to), bits); }
  void fill(std::int16_t all) { bits = _mm_set1_epi16(all); }
  void add(const Sse2Vector& other) { bits = _mm_adds_epi16(bits, other.bits); }
  /// The product comes in two halves, and the top two bits of the low one round it.
  void scale(const Sse2Vector& other) {
    const __m128i high = _mm_mulhi_epi16(bits, other.bits);
    const __m128i low = _mm_srli_epi16(_mm_mullo_epi16(bits, other.bits), 14);
    bits = _mm_add_epi16(_mm_add_epi16(high, high), _mm_avg_epu16(low, _mm_setzero_si128()));
  }
  void at_least(const Sse2Vector& other) { bits = _mm_max_epi16(bits, other.bits); }
  void at_most(const Sse2Vector& other) { bits = _mm_min_epi16(bits, other.bits); }

  __m128i bits;
};

struct Avx2Vector {
  INAROW_AVX2 void load(const std::int16_t* from) {
    bits = _mm256_load_si256(reinterpret_cast<const __m256i*>(from));
  }
  INAROW_AVX2 void store(std::int16_t* to) const {
    _mm256_store_si256(reinterpret_cast<__m256i*>(to), bits);
  }
  INAROW_AVX2 void fill(std::int16_t all) { bits = _mm256_set1_epi16(all); }
  INAROW_AVX2 void add(const Avx2Vector& other) { bits = _mm256_adds_epi16(bits, other.bits); }
  INAROW_AVX2 void scale(const Avx2Vector& other) { bits = _mm256_mulhrs_epi16(bits, other.bits); }
  INAROW_AVX2 void at_least(const Avx2Vector& other) { bits = _mm256_max_epi16(bits, other.bits); }
  INAROW_AVX2 void at_most(const Avx2Vector& other) { bits = _mm256_min_epi16(bits, other.bits); }

  __m256i bits;
};

struct Avx512Vector {
  INAROW_AVX512 void load(const std::int16_t* from) { bits = _mm512_load_si512(from); }
  INAROW_AVX512 void store(std::int16_t* to) const { _mm512_store_si512(to, bits); }
  INAROW_AVX512 void fill(std::int16_t all) { bits = _mm512_set1_epi16(all); }
  INAROW_AVX512 void add(const Avx512Vector& other) { bits = _mm512_adds_epi16(bits, other.bits); }
  INAROW_AVX512 void scale(const Avx512Vector& other) {
    bits = _mm512_mulhrs_epi16(bits, other.bits);
  }
  INAROW_AVX512 void at_least(const Avx512Vector& other) {
    bits = _mm512_max_epi16(bits, other.bits);
  }
  INAROW_AVX512 void at_most(const Avx512Vector& other) {
    bits = _mm512_min_epi16(bits, other.bits);
  }

  __m512i bits;
};

#elif defined(__aarch64__)

struct NeonVector {
  void load(const std::int16_t* from) { bits = vld1q_s16(from); }
  void store(std::int16_t* to) const { vst1q_s16(to, bits); }
  void fill(std::int16_t all) { bits = vdupq_n_s16(all); }
  void add(const NeonVector& other) { bits = vqaddq_s16(bits, other.bits); }
  void scale(const NeonVector& other) { bits = vqrdmulhq_s16(bits, other.bits); }
  void at_least(const NeonVector& other) { bits = vmaxq_s16(bits, other.bits); }
  void at_most(const NeonVector& other) { bits = vminq_s16(bits, other.bits); }

  int16x8_t bits;
};

#endif
// NOLINTEND(portability-simd-intrinsics)

/// For all that lies between a path's function and its vectors. Only once it is part of that
/// function can it use the path's instructions directly.
#define INAROW_INLINE [[gnu::always_inline]]

/// A row, in as many vectors as it takes.
template <class Vector>
class Lanes {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): a row can stand wherever lanes are read.
  INAROW_INLINE Lanes(const weights::Row& row) {
    for (int i = 0; i < count; ++i) parts_[i].load(&row[i * width]);
  }
  INAROW_INLINE explicit Lanes(int all) {
    for (Vector& part : parts_) part.fill(static_cast<std::int16_t>(all));
  }
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  ~Lanes() = default;

  INAROW_INLINE void store(weights::Row& row) const {
    for (int i = 0; i < count; ++i) parts_[i].store(&row[i * width]);
  }

  INAROW_INLINE Lanes& add(const Lanes& other) { return each<&Vector::add>(other); }
  INAROW_INLINE Lanes& scale(const Lanes& other) { return each<&Vector::scale>(other); }
  INAROW_INLINE Lanes& at_least(const Lanes& other) { return each<&Vector::at_least>(other); }
  /// From one value of 1.0 to another, which is that times a power of two.
  INAROW_INLINE Lanes& rescale(int from, int to) {
    for (; from < to; from *= 2) add(*this);
    return *this;
  }
  /// To between 0 and just under `limit`.
  INAROW_INLINE Lanes& clip(int limit) {
    return at_least(Lanes(0)).template each<&Vector::at_most>(Lanes(limit - 1));
  }

 private:
  static constexpr int count = sizeof(weights::Row) / sizeof(Vector);
  static constexpr int width = weights::lanes / count;

  template <auto Operation>
  INAROW_INLINE Lanes& each(const Lanes& other) {
    for (int i = 0; i < count; ++i) (parts_[i].*Operation)(other.parts_[i]);
    return *this;
  }

  std::array<Vector, count> parts_;
};

}  // namespace inarow::search::gomoku
