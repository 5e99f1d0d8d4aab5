#include "common/rating/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace inarow {
namespace {

constexpr double elo_a_unit = 400 / std::numbers::ln10;
constexpr double usual_field = 1500;
/// Far from the best values the likelihood is nearly straight, and a full step overshoots.
constexpr double longest_step = 2;

using Vector = std::vector<double>;

double dot(const Vector& one, const Vector& another) {
  return std::inner_product(one.begin(), one.end(), another.begin(), 0.0);
}

double logistic_of(double lead) { return 1 / (1 + std::exp(-lead)); }

/// Solves `times(x) = right` by conjugate gradients, scaled by the inverse of the diagonal. A row
/// whose scale is 0 is left out.
template <class Times>
Vector solve_system(Times times, Vector right, const Vector& scale) {
  constexpr int most_rounds = 200;
  Vector solution(right.size());
  Vector direction(right.size());
  Vector scaled(right.size());
  double before = 1;
  double enough = 0;
  for (int round = 0; round < most_rounds; ++round) {
    std::ranges::transform(right, scale, scaled.begin(), std::multiplies());
    const double residue = dot(right, scaled);
    if (round == 0) enough = std::max(residue * 1e-6, 1e-18);
    if (residue <= enough) break;
    for (std::size_t i = 0; i < right.size(); ++i) {
      direction[i] = scaled[i] + residue / before * direction[i];
    }
    const Vector image = times(direction);
    const double length = residue / dot(direction, image);
    for (std::size_t i = 0; i < right.size(); ++i) {
      solution[i] += length * direction[i];
      right[i] -= length * image[i];
    }
    before = residue;
  }
  return solution;
}

}  // namespace

RatingFit::RatingFit() : nodes_{{usual_field / elo_a_unit, true}} {}

int RatingFit::add_player(std::optional<double> anchor) {
  if (anchor && nodes_.front().pinned) {
    // The first anchor moves the whole scale, and from then on holds it.
    const double shift = *anchor / elo_a_unit - nodes_.front().strength;
    for (Node& node : nodes_) node.strength += shift;
    nodes_.front().pinned = false;
  }
  nodes_.push_back({anchor ? *anchor / elo_a_unit : nodes_.front().strength, anchor.has_value()});
  const int node = static_cast<int>(nodes_.size()) - 1;
  add_to_link(0, node, 1, 0.5);
  return node - 1;
}

void RatingFit::add_games(int one, int another, double games, double points) {
  add_to_link(std::min(one, another) + 1, std::max(one, another) + 1, games,
              one < another ? points : games - points);
}

void RatingFit::add_to_link(int first, int second, double games, double points) {
  const auto [at, is_new] = link_numbers_.try_emplace({first, second}, links_.size());
  if (is_new) {
    links_.push_back({first, second});
    for (const int node : {first, second}) nodes_[node].links.push_back(at->second);
  }
  links_[at->second].games += games;
  links_[at->second].points += points;
}

double RatingFit::chance(const Link& link) const {
  return logistic_of(nodes_[link.first].strength - nodes_[link.second].strength);
}

double RatingFit::log_likelihood() const {
  double sum = 0;
  for (const Link& link : links_) {
    const double lead = nodes_[link.first].strength - nodes_[link.second].strength;
    sum += link.points * lead -
           link.games * (std::max(lead, 0.0) + std::log1p(std::exp(-std::abs(lead))));
  }
  return sum;
}

void RatingFit::nudge(int player) {
  Node& node = nodes_[player + 1];
  double surplus = 0;
  node.information = 0;
  for (const int number : node.links) {
    const Link& link = links_[number];
    const double p = chance(link);
    surplus += (link.first == player + 1 ? 1 : -1) * (link.points - link.games * p);
    node.information += link.games * p * (1 - p);
  }
  node.information = std::max(node.information, 1e-9);
  if (!node.pinned) node.strength += std::clamp(surplus / node.information, -1.0, 1.0);
}

std::vector<double> RatingFit::newton_step() {
  Vector surplus(nodes_.size());
  Vector weights;
  weights.reserve(links_.size());
  for (Node& node : nodes_) node.information = 1e-9;
  for (const Link& link : links_) {
    const double p = chance(link);
    weights.push_back(std::max(link.games * p * (1 - p), 1e-12));
    surplus[link.first] += link.points - link.games * p;
    surplus[link.second] -= link.points - link.games * p;
    for (const int node : {link.first, link.second}) nodes_[node].information += weights.back();
  }
  Vector scale(nodes_.size());
  std::ranges::transform(nodes_, scale.begin(),
                         [](const Node& node) { return node.pinned ? 0 : 1 / node.information; });
  const auto curvature_times = [&](const Vector& x) {
    Vector image(x.size());
    for (std::size_t i = 0; i < links_.size(); ++i) {
      const double pull = weights[i] * (x[links_[i].first] - x[links_[i].second]);
      image[links_[i].first] += pull;
      image[links_[i].second] -= pull;
    }
    return image;
  };
  return solve_system(curvature_times, surplus, scale);
}

void RatingFit::fit() {
  constexpr int most_steps = 100;
  constexpr double close_enough = 0.01 / elo_a_unit;
  double best = log_likelihood();
  for (int count = 0; count < most_steps; ++count) {
    const Vector step = newton_step();
    const double longest =
        std::abs(std::ranges::max(step, {}, [](double x) { return std::abs(x); }));
    const auto move_by = [&](double share) {
      for (std::size_t i = 0; i < step.size(); ++i) nodes_[i].strength += share * step[i];
    };
    if (longest < close_enough) return move_by(1);
    double share = std::min(1.0, longest_step / longest);
    move_by(share);
    double reached = log_likelihood();
    while (reached < best && share * longest > close_enough) {
      move_by(-(share /= 2));
      reached = log_likelihood();
    }
    if (reached <= best) return;
    best = reached;
  }
}

double RatingFit::rating(int player) const { return nodes_[player + 1].strength * elo_a_unit; }

double RatingFit::deviation(int player) const {
  return elo_a_unit / std::sqrt(nodes_[player + 1].information);
}

double RatingFit::scale_deviation() const {
  if (nodes_.front().pinned) return 0;
  double information = 1e-9;
  for (const Link& link : links_) {
    if (nodes_[link.first].pinned == nodes_[link.second].pinned) continue;
    information += link.games * chance(link) * (1 - chance(link));
  }
  return elo_a_unit / std::sqrt(information);
}

double RatingFit::expectation(int one, int another) const {
  return logistic_of(nodes_[one + 1].strength - nodes_[another + 1].strength);
}

}  // namespace inarow
