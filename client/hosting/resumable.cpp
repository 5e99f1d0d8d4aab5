#include "client/hosting/resumable.hpp"

namespace inarow::client {

Resumable::Start Resumable::start() const {
  if (const auto* const mark = std::get_if<Bookmark>(&way))
    return {plan_to_join(mark->address, mark->name)};
  const auto* const play = std::get_if<PlayRequest>(&way);
  auto venue = std::make_unique<Venue>(
      play != nullptr ? Venue::for_play(*play) : Venue::for_host(std::get<HostRequest>(way)));
  Plan plan = venue->plan();
  return {std::move(plan), std::move(venue)};
}

std::vector<Resumable> resumables() {
  std::vector<Resumable> all;
  for (const Bookmark& mark : bookmarks()) {
    all.push_back(
        {mark.what, mark.address.endpoint() + (mark.name ? " as " + *mark.name : ""), mark});
  }
  for (const Unfinished& game : unfinished_hostings())
    all.push_back({game.what, "hosted here", std::get<HostRequest>(game.request)});
  for (const Unfinished& game : unfinished_plays())
    all.push_back({game.what, "here", std::get<PlayRequest>(game.request)});
  return all;
}

bool may_resume() {
  try {
    return !resumables().empty();
  } catch (const std::runtime_error&) {
    return true;
  }
}

}  // namespace inarow::client
