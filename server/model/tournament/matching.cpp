#include "server/model/tournament/matching.hpp"

#include <algorithm>
#include <numeric>

namespace inarow::server {

Matching::Matching(const Graph& graph, std::vector<bool> present, std::minstd_rand* random)
    : neighbours_(graph.size()),
      present_(std::move(present)),
      size_(static_cast<int>(graph.size())) {
  for (int from = 0; from < size_; ++from) {
    std::vector<int>& neighbours = neighbours_[from];
    neighbours.reserve(size_);
    for (int to = 0; to < size_; ++to) {
      if (graph[from][to]) neighbours.push_back(to);
    }
    if (random == nullptr || neighbours.empty()) continue;
    std::ranges::rotate(neighbours,
                        neighbours.begin() + static_cast<int>((*random)() % neighbours.size()));
  }
  for (int root = 0; root < size_; ++root) {
    if (present_[root] && mate_[root] == nobody && gain_pair_for(root)) ++pairs_;
  }
}

// The rest was as large as it could be, so a path that gains a pair ends at a mate left behind.
bool Matching::take_if_free(int one, int another) {
  const std::vector<int> before = mate_;
  const bool costs_two = mate_[one] != another && mate_[one] != nobody && mate_[another] != nobody;
  for (const int vertex : {one, another}) {
    present_[vertex] = false;
    if (before[vertex] != nobody) mate_[before[vertex]] = mate_[vertex] = nobody;
  }
  if (!costs_two || gain_pair_for(before[one]) || gain_pair_for(before[another])) {
    --pairs_;
    return true;
  }
  mate_ = before;
  present_[one] = present_[another] = true;
  return false;
}

bool Matching::gain_pair_for(int root) {
  parent_.assign(size_, nobody);
  outer_.assign(size_, false);
  std::iota(base_.begin(), base_.end(), 0);
  queue_.clear();
  reach(root);
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const int from = queue_[next];
    const auto unmatched = std::ranges::find_if(neighbours_[from], [&](int to) {
      return mate_[to] == nobody && to != root && present_[to];
    });
    if (unmatched != neighbours_[from].end()) {
      parent_[*unmatched] = from;
      flip_path_to(*unmatched);
      return true;
    }
    for (const int to : neighbours_[from]) {
      if (!present_[to] || base_[from] == base_[to]) continue;
      if (outer_[to]) {
        shrink_blossom(from, to);
      } else if (parent_[to] == nobody) {
        parent_[to] = from;
        reach(mate_[to]);
      }
    }
  }
  return false;
}

void Matching::reach(int vertex) {
  if (!outer_[vertex]) queue_.push_back(vertex);
  outer_[vertex] = true;
}

void Matching::flip_path_to(int end) {
  while (end != nobody) {
    const int before = parent_[end];
    const int freed = mate_[before];
    mate_[end] = before;
    mate_[before] = end;
    end = freed;
  }
}

/// The blossom two steps nearer the root.
int Matching::above(int base) const {
  return mate_[base] == nobody ? nobody : base_[parent_[mate_[base]]];
}

void Matching::shrink_blossom(int left, int right) {
  std::vector<bool> above_left(size_);
  for (int at = base_[left]; at != nobody; at = above(at)) above_left[at] = true;
  int stem = base_[right];
  while (!above_left[stem]) stem = above(stem);

  std::vector<bool> inside(size_);
  const auto link_the_other_way_round = [&](int at, int across) {
    for (; base_[at] != stem; at = parent_[across]) {
      inside[base_[at]] = inside[base_[mate_[at]]] = true;
      parent_[at] = across;
      across = mate_[at];
    }
  };
  link_the_other_way_round(left, right);
  link_the_other_way_round(right, left);
  for (int vertex = 0; vertex < size_; ++vertex) {
    if (!inside[base_[vertex]]) continue;
    base_[vertex] = stem;
    reach(vertex);
  }
}

}  // namespace inarow::server
