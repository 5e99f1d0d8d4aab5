#pragma once

#include <random>
#include <vector>

namespace inarow::server {

/// Who may meet whom: a symmetric matrix.
using Graph = std::vector<std::vector<bool>>;

/// As many pairs as can be made at once, among the vertices that are present.
///
/// It is Edmonds' algorithm. From an unmatched vertex it grows a tree of paths that alternate
/// between free and matched edges. A path to another unmatched vertex is flipped, which gains a
/// pair. An odd cycle, a blossom, can be left by any of its vertices, so it is treated as one.
class Matching {
 public:
  /// With `random`, it can be any of the largest.
  Matching(const Graph& graph, std::vector<bool> present, std::minstd_rand* random = nullptr);

  int pairs() const { return pairs_; }
  const std::vector<int>& mates() const { return mate_; }
  bool is_present(int vertex) const { return present_[vertex]; }

  /// Takes two present neighbours away, unless that would cost more than their own pair.
  bool take_if_free(int one, int another);

 private:
  static constexpr int nobody = -1;

  bool gain_pair_for(int root);
  void reach(int vertex);
  void flip_path_to(int end);
  int above(int base) const;
  void shrink_blossom(int left, int right);

  std::vector<std::vector<int>> neighbours_;
  std::vector<bool> present_;
  int size_;
  int pairs_ = 0;
  std::vector<int> mate_ = std::vector<int>(size_, nobody);
  std::vector<int> base_ = std::vector<int>(size_);
  std::vector<int> parent_;
  /// At an even distance from the root, and so a place to search on from.
  std::vector<bool> outer_;
  std::vector<int> queue_;
};

}  // namespace inarow::server
