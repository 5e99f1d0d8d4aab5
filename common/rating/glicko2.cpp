#include "common/rating/glicko2.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace inarow {
namespace {

constexpr double scale = 173.7178;
constexpr double tau = 0.5;
constexpr double tolerance = 1e-6;
// With every game a period of its own, a long run of upsets would feed the volatility until the
// numbers overflow.
constexpr double most_volatility = 0.1;
// Keeps the variance finite however far apart two ratings are.
constexpr double least_chance = 1e-9;

double square(double x) { return x * x; }

/// Step 5 of the paper: the root of f, by the Illinois method.
double next_volatility(double volatility, double phi, double variance, double delta) {
  const double start = std::log(square(volatility));
  const double spread = square(phi) + variance;
  const auto f = [&](double x) {
    const double ex = std::exp(x);
    return ex * (square(delta) - spread - ex) / (2 * square(spread + ex)) -
           (x - start) / square(tau);
  };
  double a = start;
  double b = start - tau;
  if (square(delta) > spread) {
    b = std::log(square(delta) - spread);
  } else {
    while (f(b) < 0) b -= tau;
  }
  double fa = f(a);
  double fb = f(b);
  for (int round = 0; round < 100 && std::abs(b - a) > tolerance; ++round) {
    const double c = a + (a - b) * fa / (fb - fa);
    const double fc = f(c);
    if (fc * fb <= 0) {
      a = b;
      fa = fb;
    } else {
      fa /= 2;
    }
    b = c;
    fb = fc;
  }
  return std::exp(a / 2);
}

}  // namespace

Rating aged(const Rating& rating, std::int64_t days) {
  // So that a settled rating, with a deviation of 60, is provisional again after a year.
  constexpr double periods_a_day = 0.215;
  if (days <= 0) return rating;
  const double growth =
      static_cast<double>(days) * periods_a_day * square(scale * rating.volatility);
  return {rating.value, std::min(std::sqrt(square(rating.deviation) + growth), Rating{}.deviation),
          rating.volatility};
}

Rating updated(const Rating& rating, std::span<const RatedResult> results) {
  double information = 0;
  double surprise = 0;
  for (const auto& [opponent, score] : results) {
    const double weight =
        1 / std::sqrt(1 + 3 * square(opponent.deviation / scale / std::numbers::pi));
    const double lead = (rating.value - opponent.value) / scale;
    const double expected =
        std::clamp(1 / (1 + std::exp(-weight * lead)), least_chance, 1 - least_chance);
    information += square(weight) * expected * (1 - expected);
    surprise += weight * (score - expected);
  }
  const double phi = rating.deviation / scale;
  const double volatility =
      std::min(most_volatility,
               next_volatility(rating.volatility, phi, 1 / information, surprise / information));
  const double next_phi = 1 / std::sqrt(1 / (square(phi) + square(volatility)) + information);
  return {rating.value + scale * square(next_phi) * surprise,
          std::min(scale * next_phi, Rating{}.deviation), volatility};
}

}  // namespace inarow
