#include "client/model/model.hpp"

#include <fmt/format.h>

#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {
namespace {

constexpr Millis watch_interval{200};
constexpr int most_watch_attempts = 50;

}  // namespace

Model::Model(EventLoop& loop, Plan plan, View& view)
    : loop_(loop),
      plan_(std::move(plan)),
      view_(view),
      client_(loop, *this, plan_.client),
      change_timer_(loop, [this] { view_.on_changed(); }),
      watch_timer_(loop, [this] { watch_newest(); }) {}

Model::Phase Model::phase() const {
  if (!failure_.empty()) return Phase::failed;
  const GameView* const view = game();
  if (view != nullptr && !view->ending) return view->you ? Phase::playing : Phase::watching;
  if (!client_.session().seeks().empty()) return Phase::waiting;
  if (!goal_met_) return Phase::arriving;
  return view != nullptr ? Phase::over : Phase::lobby;
}

bool Model::your_turn() const {
  const GameView* const view = game();
  return view != nullptr && (view->your_turn() || (shared_keyboard() && view->in_play()));
}

std::string Model::turn_text() const {
  const GameView& view = *game();
  const bool yours = your_turn() && !shared_keyboard();
  const std::string& name = view.name(view.game.actor());
  if (!view.game.choices().empty()) return yours ? "Your choice" : name + " to choose";
  return fmt::format("{} ({})", yours ? "Your move" : name + " to move",
                     mark_of(view.game.to_move()));
}

bool Model::tournament_goes_on() const {
  return !tournament_.empty() && game() != nullptr && game()->tournament == tournament_;
}

bool Model::offer_to_answer() const {
  const GameView* const view = game();
  return view != nullptr && view->offer && offered_by(*view->offer) != view->you;
}

void Model::on_online(const v1::Welcome& welcome, bool again) {
  challenges_.clear();
  if (again) {
    view_.on_notice("Reconnected.");
  } else {
    pursue_goal(welcome);
  }
  changed();
}

void Model::pursue_goal(const v1::Welcome& welcome) {
  if (plan_.client.name && welcome.name() != plan_.client.name) {
    view_.on_notice(fmt::format("You are {} here.", welcome.name()));
  }
  if (!welcome.live_game_ids().empty()) {
    view_.on_notice("Resuming your unfinished game.");
    seat_companion("");
  } else if (const auto* seek = std::get_if<goal::Seek>(&plan_.goal)) {
    find_game(requests::seek(seek->settings, seek->opponent));
  } else if (const auto* wanted = std::get_if<goal::Invite>(&plan_.goal)) {
    invite(*wanted, welcome);
  } else if (const auto* accept = std::get_if<goal::Accept>(&plan_.goal)) {
    find_game(requests::accept_code(accept->code));
  } else if (const auto* watched = std::get_if<goal::Watch>(&plan_.goal)) {
    watched->game.empty() ? watch_newest() : watch(watched->game);
  } else {
    goal_met_ = true;
    tell_of_game_lost_while_away();
  }
}

// Whoever comes to resume a game must not be left to wonder where it went.
void Model::tell_of_game_lost_while_away() {
  session().request(requests::history(name(), {.size = 1}), [this](const Session::Reply& reply) {
    if (!reply || (*reply)->game_list().games().empty()) return;
    const v1::Game& last = (*reply)->game_list().games(0);
    const auto ending = wire::read(last.ending());
    const auto you = wire::read(last.your_side());
    const auto past = past_game(last);
    const std::chrono::sys_time<Millis> ended{Millis{last.ending().ended_unix_ms()}};
    const auto an_hour_ago =
        std::chrono::floor<Millis>(std::chrono::system_clock::now()) - std::chrono::hours{1};
    if (past && ending && you && ending->result != win_for(*you) && ended > an_hour_ago &&
        (ending->reason == Reason::abandoned || ending->reason == Reason::timeout)) {
      view_.on_notice("Your last game has ended. " + ending_text(*past));
    }
  });
}

void Model::note_tournament(const std::string& id) {
  if (id.empty() || !std::holds_alternative<goal::Accept>(plan_.goal)) return;
  tournament_ = id;
  plan_.resume_command = command_for("join", plan_.client.address) + " --name " + name();
}

void Model::on_tournament(const v1::TournamentSummary& summary) {
  if (!is_over(summary) || summary.id() != tournament_) return;
  tournament_.clear();
  goal_met_ = true;
  stop_waiting();
  view_.on_notice("The tournament is over.");
  session().request(requests::get_tournament(summary.id()), [this](const Session::Reply& reply) {
    if (!reply) return;
    const auto& standings = (*reply)->tournament().standings();
    for (int place = 0; place < standings.size(); ++place) {
      if (standings[place].player().name() != name()) continue;
      view_.on_notice(fmt::format("You are number {} of {}, with {} points.", place + 1,
                                  standings.size(), standings[place].points()));
    }
  });
  changed();
}

void Model::on_announcement(const std::string& text) {
  view_.on_notice("From the server: " + text);
}

void Model::on_passed_over(const std::string& text) { view_.on_notice(text + "."); }

void Model::invite(const goal::Invite& wanted, const v1::Welcome& welcome) {
  v1::ClientMessage request = requests::invite(wanted.settings, wanted.side);
  // The friend may already hold the code of an invitation from an interrupted run.
  for (const v1::Listing& open : welcome.invitations()) {
    const auto settings = wire::read(open.settings());
    if (settings && settings->pairs_with(wanted.settings) &&
        wire::read(open.side()) == wanted.side) {
      request.mutable_invite()->set_seek_id(open.seek_id());
    } else {
      session().cancel(SeekId{open.seek_id()});
    }
  }
  find_game(std::move(request));
}

void Model::watch_newest() {
  fetch(requests::list_live_games({.size = 1}), [this](const v1::ServerMessage& reply) {
    const auto& games = reply.live_game_list().games();
    if (!games.empty()) return watch(games[0].id());
    if (watch_attempts_ == 0) view_.on_notice("Waiting for a public game to start.");
    if (++watch_attempts_ < most_watch_attempts) {
      return watch_timer_.set(EventLoop::now() + watch_interval);
    }
    give_up({v1::ERROR_CODE_NO_SUCH_GAME,
             "no public game is being played there. For a private one, give its id"});
  });
}

void Model::seat_companion(const std::string& code) {
  if (!plan_.companion) return;
  ClientOptions options = plan_.client;
  options.address.code = code;
  second_seat_ = SecondSeat::take(loop_, options, *plan_.companion,
                                  [this](const Refusal& cause) { on_failed(cause); });
}

void Model::on_interrupted(const std::string& cause) {
  // After a game, this is most often the friend who hosted it going home.
  view_.on_notice(phase() == Phase::over
                      ? "The server has gone. The game was over, so nothing is lost."
                      : fmt::format("Connection lost ({}). Reconnecting...", cause));
  changed();
}

void Model::on_failed(const Refusal& cause) {
  failure_ = cause.reason.empty() ? "the server refused, and gave no reason" : cause.reason;
  session().stop();
  changed();
}

void Model::give_up(const Refusal& refusal) {
  if (!goal_met_) return on_failed(refusal);
  view_.on_refused(refusal);
  changed();
}

void Model::on_seek_opened(const v1::Listing& listing) {
  changed();
  // A renewal after an outage is no news.
  const SeekId id{listing.seek_id()};
  if (std::exchange(announced_seek_, id) == id) return;
  if (plan_.companion) return seat_companion(listing.code());
  if (!listing.tournament_id().empty()) {
    note_tournament(listing.tournament_id());
    return view_.on_notice(fmt::format("You are in the tournament ({}). Waiting for your game.",
                                       settings_text(listing.settings())));
  }
  if (listing.code().empty()) {
    return view_.on_notice(fmt::format(
        "Waiting for {}: {}.", listing.opponent().empty() ? "an opponent" : listing.opponent(),
        settings_text(listing.settings())));
  }
  std::vector<Address> addresses = plan_.public_addresses;
  if (addresses.empty()) addresses.push_back(plan_.client.address);
  for (Address& address : addresses) address.code = listing.code();
  view_.on_invitation(addresses, link_for(addresses.front(), session().page()));
}

void Model::on_seek_refused(SeekId /*id*/, const Refusal& refusal) {
  const auto* const wanted = std::get_if<goal::Accept>(&plan_.goal);
  if (refusal.code != v1::ERROR_CODE_NO_SUCH_INVITATION || wanted == nullptr || goal_met_) {
    return give_up(refusal);
  }
  session().request(requests::look_up(wanted->code), [this, refusal](const Session::Reply& reply) {
    const std::string fate = reply ? fate_text((*reply)->invitation()) : "";
    give_up({refusal.code, fate.empty() ? refusal.reason : fate});
  });
}

void Model::on_seek_closed(const v1::SeekClosed& closed) {
  if (closed.closure() != v1::CLOSURE_DECLINED) {
    return give_up({v1::ERROR_CODE_TIMED_OUT, "nobody came to play in time"});
  }
  give_up({v1::ERROR_CODE_NOT_ALLOWED,
           fmt::format("your challenge was declined{}{}", closed.reason().empty() ? "" : ": ",
                       closed.reason())});
}

void Model::on_challenged(const v1::Listing& listing) {
  constexpr std::size_t most_kept = 32;
  if (challenges_.size() == most_kept) challenges_.erase(challenges_.begin());
  challenges_.push_back(listing);
  if (phase() != Phase::playing) {
    view_.on_notice(fmt::format("{} challenges you to {}: accept or decline?",
                                player_text(listing.owner()), settings_text(listing.settings())));
  }
  changed();
}

void Model::on_challenge_closed(std::uint64_t listing_id) {
  std::erase_if(challenges_,
                [&](const auto& listing) { return listing.listing_id() == listing_id; });
  changed();
}

void Model::on_started(const GameView& view) {
  goal_met_ = true;
  if (view.you) {
    live_.insert(view.id);
    note_tournament(view.tournament);
    stop_waiting();
  }
  if (phase() == Phase::playing) return;
  if (phase() == Phase::watching) session().unwatch(current_);
  current_ = view.id;
  seen_in_play_ = false;
  if (!series_.wins.contains(view.name(Side::a)) || !series_.wins.contains(view.name(Side::b))) {
    series_ = {{{view.name(Side::a), 0}, {view.name(Side::b), 0}}};
  }
}

void Model::on_ended(const GameView& view) {
  live_.erase(view.id);
  if (view.id != current_) return;
  if (seen_in_play_ && view.ending->result != Result::voided) {
    ++series_.games;
    if (view.ending->result == Result::draw) ++series_.draws;
    for (const Side side : both_sides) {
      if (view.ending->result == win_for(side)) ++series_.wins[view.name(side)];
    }
  }
  if (!live_.empty()) current_ = *live_.begin();
}

void Model::on_settled(const GameView& view) {
  if (view.id == current_ && !view.ending) seen_in_play_ = true;
  changed();
}

void Model::on_presence(const GameView& /*view*/, Side /*side*/) { changed(); }

void Model::on_offered(const GameView& view, const v1::Offer& offer) {
  // Two people at one keyboard have agreed before either of them types.
  if (shared_keyboard()) {
    act(session_for(other(offered_by(offer))), requests::answer(view.id, offer, true));
  }
  changed();
}

void Model::on_offer_closed(const GameView& /*view*/, const v1::Offer& /*offer*/,
                            v1::Closure /*closure*/) {
  changed();
}

}  // namespace inarow::client
