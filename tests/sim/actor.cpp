#include "tests/sim/actor.hpp"

#include <algorithm>

#include "common/protocol/requests.hpp"
#include "tests/sim/operator.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::sim {
namespace {

LinkOptions options_for(World& world, const std::string& name, bool is_old) {
  LinkOptions options{.server = "simulated", .seed = world.random_bits()};
  options.hello.set_name(name);
  options.hello.set_token(name + "'s very secret token");
  options.hello.set_attended(!is_old);
  if (is_old) options.hello.mutable_abilities()->add_rules("exact");
  return options;
}

Cell first_stone(const Ruleset& rules) {
  return rules.is_standard_renju() ? rules.centre() : Game(rules).landing(1);
}

/// Does a legal act in `game`, and returns it.
Act any_act(Game& game, World& world) {
  const std::vector<Cell> legal = game.legal_moves();
  Act act = legal.empty() ? Cell{} : legal[world.below(legal.size())];
  const Turn turn = game.turn();
  if (!turn.choices.empty() && (turn.must_choose || !world.one_in(3))) {
    std::vector<OpeningChoice> choices = game.choices();
    const ChoiceKind kind = turn.choices[world.below(turn.choices.size())];
    std::erase_if(choices, [kind](const OpeningChoice& each) { return each.kind != kind; });
    act = choices[choices.size() == 1 ? 0 : world.below(choices.size())];
  }
  require(game.act(act).has_value(), "what the rules list is legal");
  return act;
}

}  // namespace

Actor::Actor(Stage& stage, const std::string& name)
    : stage_(stage),
      world_(stage.world),
      name_(name),
      is_old_(world_.one_in(8)),
      session_(*this, *this, options_for(world_, name, is_old_)) {
  session_.start(world_.now());
  set_timer();
  do_something();
}

void Actor::kill(bool silently) {
  if (pipe_ && silently) pipe_->silent = true;
  session_.stop();
  alive_ = false;
}

void Actor::later(Millis most, std::function<void()> action) {
  world_.after(world_.up_to(most), [this, action = std::move(action)] {
    if (alive_) action();
  });
}

void Actor::set_timer() {
  const Instant deadline = session_.next_deadline();
  if (deadline >= timer_) return;
  timer_ = deadline;
  world_.at(deadline, [this, deadline] {
    if (timer_ != deadline) return;
    timer_ = never;
    session_.on_timer(world_.now());
    set_timer();
  });
}

void Actor::dial() {
  pipe_ = std::make_shared<Pipe>();
  pipe_->address = address_of(name_);
  pipe_->with_client = [this](const std::function<void(Session&)>& event) {
    event(session_);
    set_timer();
  };
  // As `connect` does: the first that takes connections, from the one after the last.
  for (std::size_t tried = 0; tried < stage_.machines.size(); ++tried) {
    host_ = (host_ + 1) % stage_.machines.size();
    if (stage_.machines[host_]->up()) break;
  }
  stage_.machines[host_]->dial(pipe_);
}

void Actor::send(std::string_view bytes) {
  stage_.machines[host_]->to_server(pipe_, std::string(bytes));
}

void Actor::hang_up() {
  if (!pipe_) return;
  pipe_->with_client = nullptr;
  stage_.machines[host_]->hang_up(std::exchange(pipe_, nullptr));
}

void Actor::on_online(const v1::Welcome& welcome, bool again) {
  stage_.disk.check_name(welcome.name());
  was_online_ = true;
  if (again) world_.count("reconnections");
}

void Actor::on_failed(const Refusal& cause) {
  alive_ = false;
  if (cause.code == v1::ERROR_CODE_REPLACED) return world_.count("takeovers");
  constexpr std::array by_order{v1::ERROR_CODE_KICKED, v1::ERROR_CODE_BANNED,
                                v1::ERROR_CODE_WRONG_TOKEN};
  if (stage_.operator_has_acted && std::ranges::count(by_order, cause.code) > 0) {
    return world_.count("clients sent away");
  }
  // A program that never got in says so and exits; one that did must never give up.
  if (was_online_ || cause.code != v1::ERROR_CODE_TIMED_OUT) {
    throw Violation("a client gave up: " + cause.reason);
  }
}

void Actor::do_something() {
  if (!stage_.open) return;
  later(1500ms, [this] { do_something(); });
  std::vector<GameId> own;
  for (const auto& [id, told] : told_) {
    if (!told.ended && session_.game(id)->you) own.push_back(id);
  }
  if (member_.act()) return;
  if (!stage_.series[name_].empty() && world_.one_in(4)) return return_to_a_series();
  if (name_.empty() || world_.one_in(10)) return watch_a_game();
  if (world_.one_in(15)) return manage_account();
  if (own.size() + session_.seeks().size() < 2) return look_for_a_game();
  if (own.empty()) {
    if (world_.one_in(4)) session_.cancel(session_.seeks().front());
    return;
  }
  const GameId& id = own[world_.below(own.size())];
  switch (world_.below(16)) {
    case 0: return session_.request(requests::resign(id));
    case 1: return session_.request(requests::abort(id));
    case 2: return session_.request(requests::offer(id, v1::OFFER_KIND_DRAW));
    case 3:
    case 4:
      ++stage_.takebacks[id + name_].asked;
      return session_.request(requests::offer(id, v1::OFFER_KIND_TAKEBACK));
    case 5: return session_.request(requests::say(id, "hello"));
    case 6: return session_.request(requests::move(id, session_.game(id)->revision, Cell{9, 9}));
    default: return;
  }
}

void Actor::look_for_a_game() {
  Settings settings = stage_.menu[world_.below(stage_.menu.size())];
  if (!stage_.codes.empty() && world_.one_in(2)) {
    session_.seek(requests::accept_code(stage_.codes.back()));
    stage_.codes.pop_back();
  } else if (world_.one_in(settings.clock.slow() ? 2 : 6)) {
    settings.best_of = world_.below(4);
    settings.rated = false;
    if (world_.one_in(2)) settings.start = {first_stone(settings.rules)};
    session_.seek(requests::invite(settings));
  } else {
    const bool challenge = world_.one_in(5);
    session_.seek(
        requests::seek(settings, challenge ? stage_.names[world_.below(stage_.names.size())] : ""));
  }
}

void Actor::return_to_a_series() {
  const std::vector<std::string>& codes = stage_.series[name_];
  session_.request(requests::look_up(codes[world_.below(codes.size())]),
                   [this](const Session::Reply& reply) {
                     if (!reply || !(*reply)->invitation().last_game().has_ending() || !stage_.open)
                       return;
                     const GameId id = (*reply)->invitation().last_game().id();
                     world_.count("returns between games");
                     session_.request(requests::watch(id));
                     v1::ClientMessage offer = requests::offer(id, v1::OFFER_KIND_REMATCH);
                     if (world_.one_in(2)) {
                       Settings terms = stage_.menu[world_.below(stage_.menu.size())];
                       terms.rated = false;
                       terms.best_of = world_.below(4);
                       *offer.mutable_make_offer()->mutable_new_terms() = wire::write(terms);
                     }
                     session_.request(offer);
                   });
}

// The devices that it adds are never used, and it never signs its own out.
void Actor::manage_account() {
  const std::string& other = stage_.names[world_.below(stage_.names.size())];
  const std::string secret = "a secret numbered " + std::to_string(world_.random_bits());
  const auto counted = [this](const v1::ClientMessage& request, const char* what) {
    session_.request(request, [this, what](const Session::Reply& reply) {
      if (reply) world_.count(what);
    });
  };
  switch (world_.below(6)) {
    case 0:
      later(5s, [this, other] { session_.request(test::block(other, true)); });
      return counted(test::block(other), "blocks");
    case 1: return counted(test::file_report(other, "rude"), "reports");
    case 2:
      session_.request(test::set_password("correct horse", "correct horse"));
      return counted(test::with_password(other, "correct horse", secret), "sign-ins by password");
    case 3:
      session_.request(test::make_link(secret));
      return counted(test::with_code(name_, secret, secret + "'s token"), "sign-ins by link");
    case 4:
      return counted(test::moderate(v1::Moderate::VERB_MUTE, other, "hush", 1),
                     "moderators' orders");
    default:
      return session_.request(test::get_account(), [counted](const Session::Reply& reply) {
        if (!reply) return;
        for (const auto& device : (*reply)->account().devices()) {
          if (!device.current()) counted(test::sign_out(device.id()), "devices signed out");
        }
      });
  }
}

void Actor::watch_a_game() {
  session_.request(requests::list_live_games(), [this](const Session::Reply& reply) {
    if (!reply || (*reply)->live_game_list().games().empty()) return;
    const auto& games = (*reply)->live_game_list().games();
    session_.request(requests::watch(games[world_.below(games.size())].id()));
  });
}

void Actor::on_seek_opened(const v1::Listing& listing) {
  if (listing.code().empty()) return;
  stage_.disk.check_code(listing.code());
  stage_.codes.push_back(listing.code());
}

void Actor::on_challenged(const v1::Listing& listing) {
  if (world_.one_in(2)) return session_.request(requests::decline(listing.listing_id()));
  session_.seek(requests::accept_listing(listing.listing_id()));
}

void Actor::on_started(const GameView& view) {
  require(told_.emplace(view.id, Told{}).second, "a game's start is told once");
  require(!is_old_ ||
              (view.settings.rules.variant() == Variant() && view.settings.clock.per_move <= 24h),
          "nobody is sent a game that they would misread");
  if (!view.tournament.empty())
    world_.count(view.you ? "tournament games played" : "tournament games watched");
  stage_.latest_id = view.id;
  if (!view.code.empty()) stage_.series[name_].push_back(view.code);
}

void Actor::on_moved(const GameView& view) {
  Told& told = told_.at(view.id);
  require(!told.ended && view.game.acts() == ++told.acts, "each move is told once, in order");
}

void Actor::on_chose(const GameView& view, OpeningChoice /*choice*/) {
  on_moved(view);
  world_.count("choices told");
}

void Actor::on_taken_back(const GameView& view) {
  require(view.game.acts() < std::exchange(told_.at(view.id).acts, view.game.acts()),
          "a takeback goes back");
  world_.count("takebacks told");
}

void Actor::on_ended(const GameView& view) {
  require(!std::exchange(told_.at(view.id).ended, true), "a game's end is told once");
  if (view.you && !view.tournament.empty()) member_.after_a_game_in(view.tournament);
  if (view.you && stage_.open && world_.one_in(3)) {
    session_.request(requests::offer(view.id, v1::OFFER_KIND_REMATCH));
  }
}

void Actor::on_settled(const GameView& view) {
  stage_.disk.check_seen(view);
  require(
      !view.you || !view.in_play() || stage_.operator_has_acted || view.name(*view.you) == name_,
      "a player knows which colour is theirs");
  if (!view.your_turn()) return;
  later(world_.one_in(25) ? 5s : 300ms,
        [this, id = view.id, revision = view.revision] { move(id, revision); });
}

void Actor::move(const GameId& id, Revision revision) {
  const GameView& view = *session_.game(id);
  if (!view.your_turn() || view.revision != revision) return;
  // The large board is here for its openings, and random moves would take long to fill it.
  if (view.settings.rules.is_standard_renju() && view.game.plies() > 7)
    return session_.request(requests::resign(id));
  // An arena is short, and somebody must have the time for a streak.
  if (!view.tournament.empty() && name_ != "p1" &&
      stage_.disk.events().all().at(view.tournament).is(v1::FORMAT_ARENA) && world_.one_in(2))
    return session_.request(requests::resign(id));
  Game after_it = view.game;
  auto request = requests::move(id, revision, any_act(after_it, world_));
  while (after_it.turn().step == Step::offer && request.move().offers_size() > 0 &&
         !world_.one_in(3)) {
    request.MergeFrom(requests::move(id, revision, any_act(after_it, world_)));
  }
  session_.request(request, [this, id, revision](const Session::Reply& reply) {
    // However it was refused or resent, the game must have moved on, and we must know.
    const GameView& after = *session_.game(id);
    require(after.revision > revision || (after.ending && !reply) ||
                (!reply && reply.error().code == v1::ERROR_CODE_GAME_OVER),
            "a legal move in turn is played");
  });
  if (world_.one_in(20)) session_.request(request);
}

void Actor::on_offered(const GameView& view, const v1::Offer& offer) {
  if (offered_by(offer) == view.you) {
    if (offer.kind() == v1::OFFER_KIND_TAKEBACK) {
      Stage::Takebacks& takebacks = stage_.takebacks[view.id + name_];
      takebacks.offered.insert(offer.id());
      require(takebacks.offered.size() <= takebacks.asked,
              "what is asked for once is offered once");
    }
    return;
  }
  later(200ms, [this, id = view.id, offer] {
    const bool accept = stage_.open && !world_.one_in(3);
    v1::ClientMessage answer = requests::answer(id, offer, accept);
    answer.mutable_answer_offer()->set_knows_terms(true);
    session_.request(answer, [this, accept, offer](const Session::Reply& reply) {
      if (reply && accept && offer.has_new_terms()) world_.count("new terms accepted");
    });
  });
}

void Actor::check_at_rest() const {
  require(session_.online(), "a client finds its way back");
  require(session_.unanswered() == 0, "every request is answered");
  require(session_.seeks().empty(), "every seek comes to an end");
  require(std::ranges::all_of(told_, [](const auto& game) { return game.second.ended; }),
          "a client hears the end of every game that it saw start");
}

}  // namespace inarow::sim
