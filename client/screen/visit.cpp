#include "client/screen/visit.hpp"

#include <fmt/format.h>

#include "client/model/words.hpp"
#include "client/terminal/qr_code.hpp"

namespace inarow::client {
namespace {

using Phase = Model::Phase;

/// Connecting, or waiting for an opponent.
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
    choices.push_back({Action::back, "cancel"});
    return choices;
  }

  void draw(Canvas& canvas, Rect area) override {
    const Plan& plan = visit_.model.plan();
    const int text_rows = link_.empty() ? 13 : 16;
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
    canvas.paragraph(area, "Waiting for your friend…", strong);
  }

  void act(Action action) override {
    if (action == Action::qr_code) {
      code_wanted_ = !code_wanted_;
      return;
    }
    action == Action::back ? visit_.leave() : visit_.model.answer(action == Action::accept);
  }

 private:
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
  void on_ended(const GameView& /*view*/) override {}
};

class VisitScreen final : public Screen, private View, private GameObserver {
 public:
  VisitScreen(Desk& desk, Plan plan, std::unique_ptr<Venue> venue)
      : desk_(desk), venue_(std::move(venue)), model_(desk.loop(), std::move(plan), *this) {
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

  std::string status() const override {
    if (model_.plan().companion) return "local";
    if (model_.online()) return "online";
    if (game_over()) return "offline";
    return model_.name().empty() && model_.game() == nullptr ? "connecting" : "RECONNECTING";
  }

  Farewell farewell() const override {
    if (game_over()) return {ending_text(past_game(*model_.game()))};
    if (model_.phase() != Phase::playing) return {};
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
    if (model_.phase() != Phase::lobby) return waiting_;
    if (!lobby_) lobby_ = lobby_screen(visit_);
    return *lobby_;
  }

  void on_notice(const std::string& text) override { visit_.note(text); }
  void on_refused(const Refusal& refusal) override { desk_.tell(refusal.reason + "."); }

  void on_invitation(const std::vector<Address>& addresses, const std::string& link) override {
    waiting_.invite(addresses, link);
    desk_.redraw();
  }

  void on_changed() override {
    desk_.redraw();
    // A finished game can be studied without its server, as when the friend who hosted it has gone.
    if (model_.phase() == Phase::failed && !game_over()) {
      model_.plan().explain_failure();
      return desk_.fail(*this, model_.failure());
    }
    if (model_.phase() != Phase::waiting) waiting_.invite({}, {});
    const bool new_turn = turn_has_come();
    if (std::exchange(opponent_arrived_, false) || new_turn) desk_.ring();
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
    if (model_.phase() == Phase::playing && model_.game()->id != view.id) return;
    visit_.news.clear();
    if (!view.you) return;
    // The clock does not wait for a review or a leaderboard to be closed.
    desk_.uncover(*this);
    if (model_.plan().companion) return;
    opponent_arrived_ = true;
    visit_.note("Others can follow it with: " + watch_command(model_.plan(), view.id));
  }

  Desk& desk_;
  std::unique_ptr<Venue> venue_;
  Model model_;
  // The screens are made when they are first looked at.
  mutable Visit visit_{desk_, model_};
  mutable WaitingScreen waiting_{visit_};
  mutable std::unique_ptr<Screen> lobby_;
  mutable std::unique_ptr<Screen> game_;
  mutable GameId game_id_;
  Newsreader newsreader_{model_.shared_keyboard(), [this](const auto& text) { visit_.note(text); }};
  std::pair<GameId, int> last_turn_;
  bool opponent_arrived_ = false;
};

}  // namespace

void Visit::note(std::string text) {
  constexpr std::size_t most_kept = 50;
  if (news.size() == most_kept) news.pop_front();
  news.push_back(std::move(text));
  desk.redraw();
}

void Visit::leave() {
  const Phase phase = model.phase();
  if (!came_from_lobby || phase == Phase::arriving || phase == Phase::playing) return desk.close();
  news.clear();
  model.back_to_lobby();
}

std::unique_ptr<Screen> visit_screen(Desk& desk, Plan plan, std::unique_ptr<Venue> venue) {
  return std::make_unique<VisitScreen>(desk, std::move(plan), std::move(venue));
}

}  // namespace inarow::client
