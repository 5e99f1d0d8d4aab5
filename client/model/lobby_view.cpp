#include "client/model/lobby_view.hpp"

#include <fmt/format.h>

#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

void LobbyView::follow() {
  if (!std::exchange(following_, true)) server_.session().request(requests::follow_lobby());
}

void LobbyView::unfollow() {
  if (std::exchange(following_, false)) server_.session().request(requests::unfollow_lobby());
}

void LobbyView::on_online() {
  if (following_) server_.session().request(requests::follow_lobby());
}

void LobbyView::on_news(const v1::Lobby& lobby) {
  lobby_ = lobby;
  ++version_;
  tell_of_alternatives();
  server_.changed();
}

void LobbyView::on_own_seek() {
  suggested_.clear();
  if (server_.plan().attended) following_ ? tell_of_alternatives() : follow();
}

void LobbyView::tell_of_alternatives() {
  constexpr std::size_t most_said = 8;
  const v1::Listing* const own = matchmaking_.listing();
  if (own == nullptr || !own->opponent().empty() || !own->code().empty() ||
      !own->tournament_id().empty())
    return;
  const auto say_once = [this](const std::string& text) {
    if (suggested_.size() < most_said && suggested_.insert(text).second) server_.notice(text);
  };
  const auto ours = wire::read(own->settings());
  bool has_near_match = false;
  for (const v1::Listing& seek : lobby_.seeks()) {
    const auto theirs = wire::read(seek.settings());
    if (!ours || !theirs || seek.owner().name() == server_.name() ||
        theirs->rules.without_opening() != ours->rules.without_opening())
      continue;
    has_near_match = true;
    say_once(fmt::format("A near match among the seeks: {} wants {}.", player_text(seek.owner()),
                         theirs->describe()));
  }
  if (has_near_match || lobby_.house().empty()) return;
  const auto classic = std::ranges::find(lobby_.house(), "classic", &v1::Lobby::Level::level);
  say_once(fmt::format("Nobody else seeks this game. The computer is here: challenge {}.",
                       (classic != lobby_.house().end() ? *classic : lobby_.house(0)).name()));
}

std::vector<Ruleset> LobbyView::likely_rules(const std::string& player) const {
  std::vector<Ruleset> likely;
  const auto add = [&likely](const v1::Ruleset& written) {
    const auto rules = wire::read(written);
    if (rules && std::ranges::count(likely, *rules) == 0) likely.push_back(*rules);
  };
  const auto add_those_of = [&](const auto& wanted) {
    for (const v1::Listing& seek : lobby_.seeks()) {
      if (wanted(seek.owner())) add(seek.settings().ruleset());
    }
    for (const v1::LiveGameList::Entry& live : lobby_.games()) {
      if (wanted(live.a()) || wanted(live.b())) add(live.settings().ruleset());
    }
  };
  add_those_of([&player](const v1::Player& each) { return each.name() == player; });
  if (const v1::Listing* const own = matchmaking_.listing()) add(own->settings().ruleset());
  if (history_.last_rules()) add(wire::write(*history_.last_rules()));
  for (const v1::Welcome::Preset& offered : server_.site().games()) add(offered.ruleset());
  add_those_of([](const v1::Player& /*each*/) { return true; });
  return likely;
}

}  // namespace inarow::client
