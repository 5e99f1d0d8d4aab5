#include "client/screen/visit_screen.hpp"

#include <fmt/format.h>

#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/text_screen.hpp"
#include "common/cli/qr_code.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// Connecting, or waiting for a friend.
class WaitingScreen final : public Screen {
 public:
  explicit WaitingScreen(VisitContext& context) : context_(context) {}

  void invite(std::vector<Address> addresses, std::string link) {
    addresses_ = std::move(addresses);
    link_ = std::move(link);
    code_ = link_.empty() ? std::vector<std::string>() : cli::qr_code(link_);
    code_wanted_ = false;
  }

  std::string title() const override { return addresses_.empty() ? "Waiting" : "Invitation"; }

  Choices choices() override {
    const auto withdraw = [this] {
      visit_.matchmaking.stop(true);
      context_.leave();
    };
    Choices all = context_.answer_choices();
    if (!code_.empty()) all.push_back({action::qr_code, [this] { code_wanted_ = !code_wanted_; }});
    if (outlasts_visit()) all.push_back({action::withdraw, withdraw});
    all.push_back({action::back, [this] { context_.leave(); },
                   outlasts_visit() ? "leave it open" : "cancel"});
    if (visit_.can_answer()) all += context_.safety_choices({});
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    const Plan& plan = visit_.plan();
    const std::string& tip = visit_.matchmaking.tip();
    const int text_rows = (link_.empty() ? 13 : 16) + (plan.notice.empty() ? 0 : 2) +
                          (tip.empty() ? 0 : 1) + (visit_.can_answer() ? 2 : 0);
    const int code_rows = canvas.unicode() ? static_cast<int>(code_.size()) : 0;
    if (code_wanted_ && code_rows > 0)
      return draw_code(canvas, area.centred({area.width, code_rows}));
    const bool both_fit = area.height > text_rows + code_rows;
    area = area.centred({std::min(area.width - 4, 96), text_rows + (both_fit ? code_rows : 0)});
    if (both_fit && code_rows > 0) draw_code(canvas, area.take_top(code_rows + 1));
    if (addresses_.empty()) {
      if (plan.companion) return;
      canvas.paragraph(area,
                       fmt::format("{} {}…", visit_.server.online() ? "Waiting on" : "Calling",
                                   plan.client.address.server()),
                       strong);
      area.take_top(1);
      if (!context_.news.empty()) canvas.paragraph(area, context_.news.last());
      return;
    }
    if (!link_.empty()) {
      canvas.paragraph(area, "Send your friend this link, for a browser:");
      canvas.paragraph(area, link_, {Ink::accent, true});
      area.take_top(1);
    }
    canvas.paragraph(area, link_.empty() ? "Have your friend run:" : "Or have them run:");
    area.take_top(1);
    canvas.paragraph(area, command_for("join", addresses_[0]), {Ink::accent, true});
    constexpr std::size_t most_shown = 4;
    for (std::size_t i = 1; i < std::min(addresses_.size(), most_shown); ++i) {
      canvas.paragraph(area, "or: " + command_for("join", addresses_[i]));
    }
    area.take_top(1);
    canvas.paragraph(area, plan.address_advice);
    canvas.paragraph(area, "To select it with the mouse, hold Shift.", faint);
    area.take_top(1);
    canvas.paragraph(
        area,
        outlasts_visit()
            ? "Waiting for your friend… You need not stay: the game starts without you."
            : "Waiting for your friend…",
        strong);
    for (const std::string& text : {plan.notice, tip}) canvas.paragraph(area, text, {Ink::good});
    canvas.paragraph(area, context_.question(), selected);
  }

 private:
  bool outlasts_visit() const {
    return visit_.plan().is_remote() && visit_.matchmaking.outlasts_visit();
  }

  void draw_code(Canvas& canvas, Rect area) const {
    for (const std::string& line : code_) canvas.put_centred(area.take_top(1), line);
  }

  VisitContext& context_;
  Visit& visit_ = context_.visit;
  std::vector<Address> addresses_;
  std::string link_;
  std::vector<std::string> code_;
  /// In place of the text. A window with room for both shows both.
  bool code_wanted_ = false;
};

/// Tells only what the board and the list of moves do not show.
class Newsreader final : public Narrator {
 public:
  using Narrator::Narrator;
  using Narrator::tell_colour_names;

  void on_started(const GameView& /*view*/) override {}
  void on_moved(const GameView& view) override { tell_if_colours_settled(view); }
  void on_ended(const GameView& view) override { tell_who_was_late(view); }
};

class VisitScreen final : public Screen, private Presenter, private GameObserver {
 public:
  VisitScreen(ScreenStack& screens, Plan plan)
      : screens_(screens), visit_(screens.loop(), std::move(plan), *this) {
    visit_.server.session().add_observer(*this);
    visit_.server.session().add_observer(newsreader_);
  }

  std::string title() const override { return shown().title(); }
  Choices choices() override { return shown().choices(); }
  std::string instructions() const override { return shown().instructions(); }
  Size least_size() const override { return shown().least_size(); }
  void draw(Canvas& canvas, Rect area) override { shown().draw(canvas, area); }
  bool type(Key pressed) override { return shown().type(pressed); }
  Prompt prompt() const override { return shown().prompt(); }

  std::optional<Banner> banner() override {
    if (visit_.plan().companion || context_.reader != nullptr) return std::nullopt;
    const std::string offer = context_.offer_in_words();
    const std::string unread = context_.news.unread_text();
    if (unread.empty()) return Banner{offer, context_.messages_choice()};
    return Banner{(offer.empty() ? "" : "An offer waits. ") + unread, context_.messages_choice()};
  }

  bool calls() const override {
    return !visit_.plan().shared_keyboard() &&
           std::ranges::any_of(visit_.server.session().own_games(), &GameView::your_turn);
  }

  std::string status() const override {
    if (visit_.plan().companion) return "local";
    if (visit_.server.online()) return "online";
    if (game_.over()) return "offline";
    return visit_.server.name().empty() && game_.view() == nullptr ? "connecting" : "RECONNECTING";
  }

  Farewell farewell() const override {
    Farewell words = farewell_of_games();
    if (visit_.tournament.can_be(v1::ATTENDANCE_WITHDRAWN)) {
      words.text += fmt::format("{}You stay in {}. To be there for your games: {}",
                                words.text.empty() ? "" : "\n",
                                title_of(visit_.tournament.entry()->summary()),
                                command_for("join", visit_.plan().client.address.without_code()));
    }
    for (const v1::Listing& challenge : visit_.server.session().challenges())
      words.text += (words.text.empty() ? "" : "\n") + own_challenge_text(challenge) + ".";
    return words;
  }

 private:
  Farewell farewell_of_games() const {
    if (game_.over()) {
      const GameView& view = *game_.view();
      return {ending_text(past_game(view)) +
              (view.settings.best_of > 0 ? " " + series_text(view) + "." : "")};
    }
    if (!game_.tied())
      return {visit_.server.session().own_games().empty()
                  ? ""
                  : "Your slow games go on. To see which wait for you: inarow games"};
    return {"The game is not over. To resume it: " + visit_.plan().resume_command, true};
  }

  Screen& shown() const {
    // A game with a clock does not wait, so there a warning is only among the messages.
    if (warning_ && !visit_.safety.warning().empty() && !game_.tied()) return *warning_;
    const GameView* const view = game_.view();
    if (view != nullptr) {
      if (std::exchange(game_id_, view->id) != view->id) game_screen_ = game_screen(context_);
      return *game_screen_;
    }
    if (visit_.tournament.state()) {
      if (!tournament_) tournament_ = tournament_screen(context_);
      return *tournament_;
    }
    // A request that is on its way leaves the lobby where it is.
    const v1::Listing* const listing = visit_.matchmaking.listing();
    const bool in_lobby = visit_.phase() == Phase::lobby ||
                          (visit_.phase() == Phase::waiting && visit_.plan().is_remote() &&
                           (listing != nullptr ? listing->code().empty() : lobby_ != nullptr));
    if (!in_lobby) return waiting_;
    if (!lobby_) lobby_ = lobby_screen(context_);
    return *lobby_;
  }

  void on_notice(const std::string& text) override { context_.note(text); }
  void on_refused(const Refusal& refusal) override { screens_.tell(refusal.reason + "."); }

  void on_opened(const GameView& view) override {
    if (context_.reader != nullptr) screens_.interrupt(*this);
    context_.news.clear();
    newsreader_.tell_chat_and_offer(view);
  }

  void on_invitation(const std::vector<Address>& addresses, const std::string& link) override {
    waiting_.invite(addresses, link);
    screens_.redraw();
  }

  void on_changed() override {
    screens_.redraw();
    // A finished game can be studied without its server, as when the friend who hosted it has gone.
    if (visit_.phase() == Phase::failed && !game_.over()) {
      visit_.plan().check_own_server();
      return screens_.fail(*this, visit_.server.failure());
    }
    if (visit_.phase() == Phase::failed && !std::exchange(told_of_failure_, true))
      context_.note("Disconnected: " + visit_.server.failure() + ".");
    follow_warning();
    if (visit_.phase() != Phase::waiting) waiting_.invite({}, {});
    const bool new_turn = turn_has_come();
    if (std::exchange(opponent_arrived_, false) || new_turn) screens_.ring();
  }

  void follow_warning() {
    Safety& safety = visit_.safety;
    if (std::exchange(warned_, safety.warning()) == safety.warning() || warned_.empty()) return;
    context_.note(safety.warning_text());
    warning_ = text_screen("Warning", safety.warning_text(),
                           {action::choose, [&safety] { safety.acknowledge(); }, "I have read it"});
  }

  // Changes are reported together, so a quick opponent's turn may pass unseen between two of ours.
  bool turn_has_come() {
    if (!game_.your_turn() || visit_.plan().shared_keyboard()) return false;
    const GameView& view = *game_.view();
    const std::pair turn(view.id, view.game.acts());
    return std::exchange(last_turn_, turn) != turn &&
           (view.game.plies() == 0 || view.has_just_become_your_turn());
  }

  void on_started(const GameView& view) override {
    if (game_.tied() || game_.in_background(view)) return;
    context_.news.clear();
    newsreader_.tell_colour_names(view);
    if (!view.you) return;
    // At one keyboard there was no wait in which to read it.
    if (const std::string& tip = visit_.matchmaking.tip();
        visit_.plan().shared_keyboard() && !tip.empty())
      context_.note(tip);
    // The clock does not wait for a review or a leaderboard to be closed.
    screens_.interrupt(*this);
    opponent_arrived_ = !visit_.plan().companion;
  }

  ScreenStack& screens_;
  Visit visit_;
  CurrentGame& game_ = visit_.game;
  // The screens are made when they are first looked at.
  mutable VisitContext context_{screens_, visit_};
  mutable WaitingScreen waiting_{context_};
  mutable std::unique_ptr<Screen> lobby_;
  mutable std::unique_ptr<Screen> tournament_;
  mutable std::unique_ptr<Screen> game_screen_;
  mutable GameId game_id_;
  Newsreader newsreader_{visit_.plan(), [this](const GameView& view, const std::string& text) {
                           if (!game_.in_background(view)) context_.note(text);
                         }};
  std::unique_ptr<Screen> warning_;
  std::string warned_;
  std::pair<GameId, int> last_turn_;
  bool opponent_arrived_ = false;
  bool told_of_failure_ = false;
};

}  // namespace

std::unique_ptr<Screen> visit_screen(ScreenStack& screens, Plan plan) {
  plan.attended = plan.client.attended = true;
  return std::make_unique<VisitScreen>(screens, std::move(plan));
}

Parsed<void> start_visit(ScreenStack& screens, const std::function<Plan()>& make) {
  return screens.replace([&] { return visit_screen(screens, make()); });
}

}  // namespace inarow::client
