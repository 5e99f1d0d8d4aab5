#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace inarow::server {

/// Reorders `items` so that every owner's first comes before any owner's second, and so on. Cut
/// short, such a list has room for everyone before anyone has more.
template <class Item, class OwnerOf>
void put_in_turns(std::vector<Item>& items, OwnerOf owner_of) {
  std::unordered_map<std::string_view, int> seen;
  std::vector<std::pair<int, Item>> turns;
  turns.reserve(items.size());
  for (const Item& item : items) turns.emplace_back(seen[owner_of(item)]++, item);
  std::ranges::stable_sort(turns, {}, &std::pair<int, Item>::first);
  std::ranges::transform(turns, items.begin(), &std::pair<int, Item>::second);
}

}  // namespace inarow::server
