#include <fmt/format.h>

#include "bot/coach/coach.hpp"
#include "client/model/words.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/notes.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/visit.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

using namespace std::chrono_literals;
using Phase = Model::Phase;

constexpr Millis tick = 100ms;
constexpr Millis little_time = 10s;

class GameScreen final : public Screen {
 public:
  explicit GameScreen(Visit& visit)
      : visit_(visit), screens_(visit.screens), model_(visit.model), picker_(game().rules()) {}

  std::string title() const override {
    return fmt::format("{} ({})", view().settings.describe(), game().rules().describe());
  }

  std::string instructions() const override {
    if (!playing()) return {};
    return CellPicker::instructions(game().rules()) +
           (can_talk() ? " Any other words that you type are chat." : "") +
           (model_.coached() ? " A value is W, = or L, with the moves that the winner needs." : "");
  }

  Size least_size() const override { return least_room_for(game().rules()); }

  Choices choices() const override {
    Choices all;
    const auto add_if = [&all](bool available, Choice choice) {
      if (available) all.push_back(choice);
    };
    const bool remote = can_talk();
    const bool asked = model_.offer_to_answer() || model_.challenge_to_answer();
    add_if(asked && !model_.shared_keyboard(), {Action::accept});
    add_if(asked && !model_.shared_keyboard(), {Action::decline});
    if (playing()) {
      const bool has_moved = game().has_acted(*view().you, view().set_plies);
      for (const OpeningChoice choice : game().choices()) {
        add_if(model_.your_turn(), {choice == OpeningChoice::swap ? Action::swap : Action::two});
      }
      std::ranges::copy(CellPicker::choices(), std::back_inserter(all));
      add_if(!model_.tied() && model_.game_to_go_on_to() != nullptr, {Action::play_on});
      add_if(model_.coached(), {Action::hint});
      add_if(model_.coached(), {Action::values});
      add_if(!view().settings.rated && view().tournament.empty(), {Action::undo});
      add_if(true, {Action::resign});
      add_if(!model_.coached(), {Action::draw});
      add_if(remote && !has_moved && view().tournament.empty(), {Action::abort});
    } else if (view().ending) {
      add_if(true, {Action::review});
      add_if(true, {Action::analyse, ""});
      const bool goes_on_by_itself =
          view().series_goes_on() && model_.is_slow(view()) && model_.game_to_go_on_to() != nullptr;
      add_if(view().you && model_.online() && view().tournament.empty() && !goes_on_by_itself,
             {Action::rematch, view().series_goes_on() ? "next game" : "rematch"});
      add_if(model_.tournament_goes_on() || model_.game_to_go_on_to() != nullptr,
             {Action::play_on});
    }
    add_if(remote, {Action::chat});
    add_if(!model_.tied() && model_.online() && visit_.has_lobby() && !visit_.came_from_lobby,
           {Action::lobby});
    add_if(true, {Action::back, model_.contest() && !model_.tied() ? "standings" : "leave"});
    add_if(view().ending || !model_.plan().companion,
           {Action::share, view().ending ? "save" : "link"});
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    follow_position();
    BoardOverlay overlay{.notes = values_};
    if (playing()) {
      overlay.cursor = picker_.cursor(game());
      overlay.on_click = [this](Cell cell) {
        picker_.point_at(cell);
        play();
      };
    }
    Rect panel = draw_board(canvas, area, game(), overlay);
    const Instant now = EventLoop::now();
    for (const Side side : both_sides) draw_player(canvas, panel.take_top(1), side, now);
    canvas.put_left(panel.take_top(1), "  " + score_text(), faint);
    draw_heading(canvas, panel, "");
    draw_state(canvas, panel, now);
    if (visit_.news.empty()) return draw_moves(canvas, panel, game(), game().plies());
    draw_moves(canvas, panel.take_top(panel.height / 2), game(), game().plies());
    visit_.draw_news(canvas, panel);
  }

  bool type(Key pressed) override {
    if (!playing() && !can_talk()) {
      screens_.forget_typing();
      return false;
    }
    const std::string run = screens_.typed_in_a_row();
    const Typing typing(run, game().rules());
    const bool is_talk = can_talk() && !trimmed(run).empty() && !(typing.plays && playing()) &&
                         std::ranges::any_of(run, [](char each) {
                           return each != '*' && each != '?' && each != '!';
                         });
    if (pressed == key::enter && is_talk && typing.kind != Typing::Kind::capital) {
      model_.say(run);
      return true;
    }
    const bool used = picker_.type(pressed, run, game(), can_talk() ? "ny" : "nqrsuvwy");
    if (used && pressed != key::escape &&
        ((is_talk && (run.size() > 1 || !playing())) || typing.kind == Typing::Kind::words)) {
      screens_.tell(can_talk() ? "Say: " + run + "_   (Enter sends, Esc clears)"
                               : run + "_   (Esc clears)");
    }
    // Nor may a small letter that steers no cursor stand for a command.
    return used || (!playing() && is_character(pressed) && pressed >= 'h' && pressed <= 'l');
  }

  void act(Action action) override {
    follow_position();
    if (picker_.act(action, game())) return;
    switch (action) {
      case Action::choose: return play();
      case Action::swap: return confirm("Take X?", [this] { send(OpeningChoice::swap); });
      case Action::two: return confirm("Add two stones?", [this] { send(OpeningChoice::two); });
      case Action::hint: return ask_for_hint();
      case Action::values: return toggle_values();
      case Action::undo:
        return offer(v1::OFFER_KIND_TAKEBACK,
                     can_talk() ? "Ask for a takeback?" : "Take the move back?");
      // At one keyboard nobody answers the offer, so it ends the game.
      case Action::draw:
        return offer(v1::OFFER_KIND_DRAW,
                     can_talk() ? "Offer a draw?" : "End this game as a draw?");
      case Action::rematch:
        if (!can_talk()) return model_.offer(v1::OFFER_KIND_REMATCH);
        return offer(v1::OFFER_KIND_REMATCH,
                     view().series_goes_on() ? "Ready for the next game?" : "Offer a rematch?");
      case Action::play_on:
        return confirm("On to your next game?", [&model = model_] { model.next_game(); });
      case Action::abort:
        return confirm("Call this game off?", [&model = model_] { model.abort(); });
      case Action::accept:
      case Action::decline: return answer(action == Action::accept);
      case Action::review: return screens_.open(review_screen(screens_, past_game(view())));
      case Action::analyse:
        return screens_.open(analysis_screen(screens_, AnalysisBoard(Variations(game()))));
      case Action::resign:
        return confirm("Resign this game?", [&model = model_] { model.resign(); });
      case Action::share: return share();
      case Action::chat:
        return screens_.read_line("Say:", max_chat_characters,
                                  [&model = model_](const std::string& text) { model.say(text); });
      case Action::lobby:
        return leave("To the lobby?", [&visit = visit_] {
          visit.came_from_lobby = true;
          visit.leave();
        });
      default:
        if (!model_.tied()) return leave("Leave?", [&visit = visit_] { visit.leave(); });
        return confirm(model_.plan().is_remote()
                           ? "Leave? You lose the game unless you come back soon."
                           : "Leave? You can resume this game later.",
                       [&visit = visit_] { visit.leave(); });
    }
  }

 private:
  const GameView& view() const { return *model_.game(); }
  const Game& game() const { return view().game; }
  bool playing() const { return model_.phase() == Phase::playing; }
  bool can_talk() const { return view().you && !model_.plan().companion && model_.online(); }

  /// The answer counts only if this is still the game by then.
  void confirm(std::string question, Task on_yes) {
    screens_.confirm(std::move(question),
                     [&model = model_, id = view().id, yes = std::move(on_yes)] {
                       if (model.game() != nullptr && model.game()->id == id) yes();
                     });
  }

  /// A letter may be the first of a sentence, whose others must not reach the next screen.
  void leave(std::string question, Task go) {
    if (!can_talk() || screens_.typed_in_a_row().empty()) return go();
    confirm(std::move(question), std::move(go));
  }

  void offer(v1::OfferKind kind, std::string question) {
    confirm(std::move(question), [&model = model_, kind] { model.offer(kind); });
  }

  void answer(bool accept) {
    const char* const verb = accept ? "Accept" : "Decline";
    if (!model_.offer_to_answer()) {
      return confirm(fmt::format("{} the challenge?", verb),
                     [&model = model_, accept] { model.answer(accept, "challenge"); });
    }
    if (const auto seen = model_.seen_offer()) {
      confirm(fmt::format("{} the {}?", verb, offer_name(seen->kind())),
              [&model = model_, seen, accept] { model.answer(*seen, accept); });
    }
  }

  void share() {
    if (view().ending) model_.save();
    if (!model_.plan().companion) screens_.tell("To watch it: " + model_.ways_to_watch());
  }

  void play() {
    send(picker_.take(screens_.typed_in_a_row(), game()).map([](Cell cell) { return Act(cell); }));
    screens_.forget_typing();
  }

  void send(const Parsed<Act>& what) {
    const bool on_its_way = model_.busy() && moved_at_ == view().revision;
    if (!model_.your_turn() || on_its_way) return screens_.tell("Wait for your turn.");
    if (!what) return screens_.tell(what.error() + ".");
    moved_at_ = view().revision;
    model_.move(*what);
  }

  /// Advice is of one position, and goes with it.
  void follow_position() {
    const std::pair state(view().revision, model_.your_turn());
    if (std::exchange(advised_, state) == state) return;
    coach_.cancel();
    advice_.clear();
    values_.clear();
    if (!show_values_ || !model_.your_turn()) return;
    advice_ = "Working the values out…";
    coach_.survey(game(), moves_valued, time_for_a_position,
                  [this, rules = game().rules()](const Survey& survey) {
                    values_ = notes_of(survey.lines);
                    advice_ = estimates_text(survey, rules);
                    screens_.redraw();
                  });
  }

  void toggle_values() {
    // The coach is only in games without chat, so a small v began no word.
    screens_.forget_typing();
    show_values_ = !show_values_;
    advised_.reset();
  }

  void ask_for_hint() {
    if (!model_.your_turn()) return screens_.tell("Wait for your turn.");
    if (advice_ == thinking) return;
    advice_ = thinking;
    coach_.hint(game(), [this, rules = game().rules()](const Hint& hint) {
      advice_ = hint_text(hint, rules);
      if (hint.motive != Motive::take_x) picker_.point_at(hint.move);
      screens_.redraw();
    });
  }

  void draw_player(Canvas& canvas, Rect row, Side side, Instant now) const {
    const bool to_move = view().in_play() && game().actor() == side;
    if (view().settings.clock.timed()) {
      const Millis left = view().clock(side, now);
      const std::string clock = " " + clock_text(left) + " ";
      canvas.put_right(row, clock, {left < little_time ? Ink::bad : Ink::plain, to_move, to_move});
      row.width -= display_width(clock);
      if (to_move) screens_.redraw(tick);
    }
    canvas.put({row.x, row.y},
               fmt::format("{} {}", to_move ? "▶" : " ", game().in_opening() ? '?' : mark_of(side)),
               game().in_opening() ? strong : style_of(side));
    std::string who = view().settings.rated ? player_text(view().players[side]) : view().name(side);
    if (view().ratings) {
      const auto [before, after] = (*view().ratings)[side];
      who = fmt::format("{} ({:.0f}, {:+.0f})", view().name(side), after, after - before);
    }
    canvas.put_left({row.x + 4, row.y, row.width - 4, 1}, who, {.bold = to_move});
  }

  std::string score_text() const {
    if (model_.contest() && model_.contest()->id == view().tournament &&
        model_.contest()->report.has_summary()) {
      return stage_text(model_.contest()->report.summary());
    }
    const auto [wins, draws] = view().score();
    return view().tournament.empty()
               ? fmt::format("Series: X {}, O {}, drawn {}", wins.a, wins.b, draws)
               : "";
  }

  void draw_state(Canvas& canvas, Rect& panel, Instant now) const {
    constexpr Style urgent{Ink::bad, true};
    const auto seconds = [this](Millis left) {
      screens_.redraw(tick);
      return std::chrono::ceil<std::chrono::seconds>(left).count();
    };
    if (!model_.online() && !view().ending)
      canvas.paragraph(panel, "No connection. Reconnecting…", urgent);
    if (view().ending) {
      canvas.paragraph(panel, ending_text(past_game(view())), {Ink::accent, true});
      if (view().settings.best_of > 0) canvas.paragraph(panel, series_text(view()) + ".", strong);
      if (game().plies() > 0)
        canvas.paragraph(panel, "Press R to review the game, or A to analyse it.");
      if (model_.tournament_goes_on()) {
        canvas.paragraph(panel, "Press G soon, for your next game of the tournament.", strong);
      }
    } else {
      const Typing typing(screens_.typed_in_a_row(), game().rules());
      canvas.paragraph(
          panel, model_.turn_text() + (typing.kind == Typing::Kind::cell ? ": " + typing.text : ""),
          {model_.your_turn() ? Ink::accent : Ink::plain, model_.your_turn()});
      canvas.paragraph(panel, opening_text(game(), view().names()));
      if (const auto limit = view().move_limit(now); limit && *limit <= 1min) {
        canvas.paragraph(panel, fmt::format("{} s left for this move.", seconds(*limit)));
      } else if (limit) {
        screens_.redraw(*limit - 1min);
      }
      for (const Side away : both_sides) {
        const auto grace = view().grace(away, now);
        if (!grace || model_.plan().companion) continue;
        canvas.paragraph(
            panel, fmt::format("{} has {} s to reconnect.", view().name(away), seconds(*grace)),
            urgent);
      }
    }
    if (const v1::Listing* const own = model_.listing(); own != nullptr && !view().you) {
      canvas.paragraph(panel, "Still waiting for your own game.", faint);
    }
    if (model_.offer_to_answer() && !model_.shared_keyboard()) {
      canvas.paragraph(
          panel, fmt::format("Accept the {}? Y or N", offer_name(view().offer->kind())), selected);
    }
    canvas.paragraph(panel, advice_, {Ink::good});
  }

  static constexpr std::string_view thinking = "Thinking…";

  Visit& visit_;
  ScreenStack& screens_;
  Model& model_;
  CellPicker picker_;
  /// The position in which a move was last sent.
  std::optional<Revision> moved_at_;
  bool show_values_ = false;
  /// The position that the advice is for, and whether it was ours to move in.
  std::optional<std::pair<Revision, bool>> advised_;
  std::string advice_;
  BoardOverlay::Notes values_;
  Coach coach_{screens_.loop()};
};

}  // namespace

std::unique_ptr<Screen> game_screen(Visit& visit) { return std::make_unique<GameScreen>(visit); }

}  // namespace inarow::client
