#include "client/screen/visit.hpp"

#include <fmt/format.h>

#include "client/model/words.hpp"
#include "client/screen/board_view.hpp"
#include "client/terminal/qr_code.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

using Phase = Model::Phase;

/// Connecting, or waiting for a friend.
class WaitingScreen final : public Screen {
 public:
  explicit WaitingScreen(Visit& visit) : visit_(visit) {}

  void invite(std::vector<Address> addresses, std::string link) {
    addresses_ = std::move(addresses);
    link_ = std::move(link);
    code_ = link_.empty() ? std::vector<std::string>() : client::qr_code(link_);
    code_wanted_ = false;
  }

  std::string title() const override { return addresses_.empty() ? "Waiting" : "Invitation"; }

  Choices choices() const override {
    Choices choices;
    if (!visit_.model.challenges().empty()) choices = {{Action::accept}, {Action::decline}};
    if (!code_.empty()) choices.push_back({Action::qr_code});
    if (outlasts_visit()) choices.push_back({Action::withdraw});
    choices.push_back({Action::back, outlasts_visit() ? "leave it open" : "cancel"});
    return choices;
  }

  void draw(Canvas& canvas, Rect area) override {
    const Plan& plan = visit_.model.plan();
    const int text_rows = (link_.empty() ? 13 : 16) + (plan.notice.empty() ? 0 : 2);
    const int code_rows = canvas.unicode() ? static_cast<int>(code_.size()) : 0;
    if (code_wanted_ && code_rows > 0)
      return draw_code(canvas, area.centred({area.width, code_rows}));
    const bool both_fit = area.height > text_rows + code_rows;
    area = area.centred({std::min(area.width - 4, 96), text_rows + (both_fit ? code_rows : 0)});
    if (both_fit && code_rows > 0) draw_code(canvas, area.take_top(code_rows + 1));
    if (addresses_.empty()) {
      if (plan.companion) return;
      canvas.paragraph(area,
                       fmt::format("{} {}…", visit_.model.online() ? "Waiting on" : "Calling",
                                   plan.client.address.server()),
                       strong);
      area.take_top(1);
      if (!visit_.news.empty()) canvas.paragraph(area, visit_.news.back());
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
    canvas.paragraph(area, plan.notice, {Ink::good});
  }

  void act(Action action) override {
    if (action == Action::qr_code) {
      code_wanted_ = !code_wanted_;
      return;
    }
    if (action == Action::withdraw) visit_.model.stop_waiting(true);
    const bool answers = action == Action::accept || action == Action::decline;
    answers ? visit_.model.answer(action == Action::accept) : visit_.leave();
    visit_.screens.forget_typing();
  }

 private:
  bool outlasts_visit() const {
    const v1::Listing* const open = visit_.model.listing();
    const auto settings = wire::read(open != nullptr ? open->settings() : v1::Settings());
    return visit_.has_lobby() && settings && settings->clock.slow();
  }

  void draw_code(Canvas& canvas, Rect area) const {
    for (const std::string& line : code_) canvas.put_centred(area.take_top(1), line);
  }

  Visit& visit_;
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

  void on_started(const GameView& /*view*/) override {}
  void on_moved(const GameView& view) override { tell_if_took_o(view); }
  void on_ended(const GameView& view) override { tell_if_too_late(view); }
};

class VisitScreen final : public Screen, private View, private GameObserver {
 public:
  VisitScreen(ScreenStack& screens, Plan plan, std::unique_ptr<Venue> venue)
      : screens_(screens),
        venue_(std::move(venue)),
        model_(screens.loop(), std::move(plan), *this) {
    model_.add_observer(*this);
    model_.add_observer(newsreader_);
  }

  std::string title() const override { return shown().title(); }
  Choices choices() const override { return shown().choices(); }
  std::string instructions() const override { return shown().instructions(); }
  Size least_size() const override { return shown().least_size(); }
  void draw(Canvas& canvas, Rect area) override { shown().draw(canvas, area); }
  bool type(Key pressed) override { return shown().type(pressed); }
  void act(Action action) override { shown().act(action); }

  bool calls() const override {
    return !model_.shared_keyboard() &&
           std::ranges::any_of(model_.own_games(), &GameView::your_turn);
  }

  std::string status() const override {
    if (model_.plan().companion) return "local";
    if (model_.online()) return "online";
    if (game_over()) return "offline";
    return model_.name().empty() && model_.game() == nullptr ? "connecting" : "RECONNECTING";
  }

  Farewell farewell() const override {
    if (game_over()) {
      const GameView& view = *model_.game();
      return {ending_text(past_game(view)) +
              (view.settings.best_of > 0 ? " " + series_text(view) + "." : "")};
    }
    if (!model_.tied())
      return {model_.own_games().empty()
                  ? ""
                  : "Your slow games go on. To see which wait for you: inarow games"};
    return {"The game is not over. To resume it: " + model_.plan().resume_command, true};
  }

 private:
  bool game_over() const { return model_.game() != nullptr && model_.game()->ending; }

  Screen& shown() const {
    const GameView* const view = model_.game();
    if (view != nullptr) {
      if (std::exchange(game_id_, view->id) != view->id) game_ = game_screen(visit_);
      return *game_;
    }
    if (model_.contest()) {
      if (!tournament_) tournament_ = tournament_screen(visit_);
      return *tournament_;
    }
    // A request that is on its way leaves the lobby where it is.
    const v1::Listing* const listing = model_.listing();
    const bool in_lobby = model_.phase() == Phase::lobby ||
                          (model_.phase() == Phase::waiting && visit_.has_lobby() &&
                           (listing != nullptr ? listing->code().empty() : lobby_ != nullptr));
    if (!in_lobby) return waiting_;
    if (!lobby_) lobby_ = lobby_screen(visit_);
    return *lobby_;
  }

  void on_notice(const std::string& text) override { visit_.note(text); }
  void on_refused(const Refusal& refusal) override { screens_.tell(refusal.reason + "."); }

  void on_opened(const GameView& /*view*/) override { visit_.news.clear(); }

  void on_invitation(const std::vector<Address>& addresses, const std::string& link) override {
    waiting_.invite(addresses, link);
    screens_.redraw();
  }

  void on_changed() override {
    screens_.redraw();
    // A finished game can be studied without its server, as when the friend who hosted it has gone.
    if (model_.phase() == Phase::failed && !game_over()) {
      model_.plan().explain_failure();
      return screens_.fail(*this, model_.failure());
    }
    if (model_.phase() != Phase::waiting) waiting_.invite({}, {});
    const bool new_turn = turn_has_come();
    if (std::exchange(opponent_arrived_, false) || new_turn) screens_.ring();
  }

  // Changes are reported together, so a quick opponent's turn may pass unseen between two of ours.
  bool turn_has_come() {
    if (!model_.your_turn() || model_.shared_keyboard()) return false;
    const GameView& view = *model_.game();
    const std::pair turn(view.id, view.game.acts());
    return std::exchange(last_turn_, turn) != turn &&
           (view.game.plies() == 0 || view.has_just_become_your_turn());
  }

  void on_started(const GameView& view) override {
    if (model_.tied() || model_.in_background(view)) return;
    visit_.news.clear();
    if (!view.you) return;
    // The clock does not wait for a review or a leaderboard to be closed.
    screens_.interrupt(*this);
    opponent_arrived_ = !model_.plan().companion;
  }

  ScreenStack& screens_;
  std::unique_ptr<Venue> venue_;
  Model model_;
  // The screens are made when they are first looked at.
  mutable Visit visit_{screens_, model_};
  mutable WaitingScreen waiting_{visit_};
  mutable std::unique_ptr<Screen> lobby_;
  mutable std::unique_ptr<Screen> tournament_;
  mutable std::unique_ptr<Screen> game_;
  mutable GameId game_id_;
  Newsreader newsreader_{model_.shared_keyboard(),
                         [this](const GameView& view, const std::string& text) {
                           if (!model_.in_background(view)) visit_.note(text);
                         }};
  std::pair<GameId, int> last_turn_;
  bool opponent_arrived_ = false;
};

}  // namespace

void Visit::note(std::string text) {
  constexpr std::size_t most_kept = 50;
  if (news.size() == most_kept) news.pop_front();
  news.push_back(std::move(text));
  screens.redraw();
}

void Visit::draw_news(Canvas& canvas, Rect area) const {
  if (news.empty()) return;
  draw_heading(canvas, area, "Messages");
  std::vector<std::string> lines;
  for (const std::string& text : news)
    std::ranges::move(wrapped(text, area.width), std::back_inserter(lines));
  for (auto i = std::max<std::ptrdiff_t>(0, std::ssize(lines) - area.height); i < std::ssize(lines);
       ++i) {
    canvas.put_left(area.take_top(1), lines[i]);
  }
}

void Visit::leave() {
  const bool at_game = model.game() != nullptr;
  if (model.tied() || model.phase() == Phase::arriving) return screens.close();
  // A wait, a tournament or more slow games are all reasons to stay on the server.
  const bool has_business =
      model.online() && at_game &&
      (model.contest() || model.listing() != nullptr || model.own_games().size() > 1);
  if (!came_from_lobby && !has_business) return screens.close();
  news.clear();
  screens.forget_typing();
  at_game ? model.leave_game() : model.contest() ? model.leave_tournament() : model.stop_waiting();
}

std::unique_ptr<Screen> visit_screen(ScreenStack& screens, Plan plan,
                                     std::unique_ptr<Venue> venue) {
  plan.attended = true;
  return std::make_unique<VisitScreen>(screens, std::move(plan), std::move(venue));
}

Parsed<void> open_venue(ScreenStack& screens, const std::function<Venue()>& make) {
  return replace_screen(screens, [&] {
    auto venue = std::make_unique<Venue>(make());
    Plan plan = venue->plan();
    return visit_screen(screens, std::move(plan), std::move(venue));
  });
}

Parsed<void> replace_screen(ScreenStack& screens,
                            const std::function<std::unique_ptr<Screen>()>& make) {
  try {
    auto screen = make();
    screens.close();
    screens.open(std::move(screen));
    return {};
  } catch (const std::runtime_error& error) {
    return failure(error.what());
  }
}

}  // namespace inarow::client
