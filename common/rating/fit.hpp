#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace inarow {

/// The Elo ratings under which a set of results is likeliest, with a draw as half a win. It keeps
/// one sum for each two players who have met, so no cost depends on the number of games.
///
/// Everyone is given one draw against the field as a whole, which keeps a perfect score finite.
/// Anchors hold the scale; without any, the field is at 1500.
class RatingFit {
 public:
  RatingFit();

  /// Returns their number, from 0.
  int add_player(std::optional<double> anchor = {});
  /// `points` are those of `one`.
  void add_games(int one, int another, double games, double points);

  /// Brings all the ratings to their best values.
  void fit();
  /// Takes one step towards that for one player, at the cost of a look at each of their opponents.
  void nudge(int player);

  double rating(int player) const;
  /// The standard error that the player's games leave, if their opponents' ratings are right.
  double deviation(int player) const;
  /// That of the whole field against its anchors; 0 if it has none.
  double scale_deviation() const;

  /// What `one` is expected to score in a game.
  double expectation(int one, int another) const;

 private:
  /// The field is node 0, and the players follow. Strengths are in log-odds.
  struct Node {
    double strength = 0;
    bool pinned = false;
    /// As of the last fit or nudge.
    double information = 0.25;
    std::vector<int> links;
  };

  struct Link {
    int first = 0;
    int second = 0;
    double games = 0;
    /// Of the first.
    double points = 0;
  };

  void add_to_link(int first, int second, double games, double points);
  double chance(const Link& link) const;
  double log_likelihood() const;
  std::vector<double> newton_step();

  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::map<std::pair<int, int>, int> link_numbers_;
};

}  // namespace inarow
