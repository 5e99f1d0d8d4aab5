#include <fmt/format.h>

#include "bot/coach/coach.hpp"
#include "client/model/opening_words.hpp"
#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/notes.hpp"
#include "client/screen/opening_controls.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/visit_screen.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

using namespace std::chrono_literals;

constexpr Millis tick = 100ms;
constexpr Millis little_time = 10s;
constexpr int room_for_two_lists = 6;

struct RequestKey {
  GameAction request;
  Action action;
  std::string_view question;
  /// Where there is no person at the other end to answer.
  std::string_view question_alone = question;
};

constexpr std::array<RequestKey, 4> request_keys{{
    {GameAction::ask_takeback, action::undo, "Ask for a takeback?", "Take the move back?"},
    {GameAction::resign, action::resign, "Resign this game?"},
    {GameAction::offer_draw, action::draw, "Offer a draw?", "End this game as a draw?"},
    {GameAction::abort, action::abort, "Call this game off?"},
}};

class GameScreen final : public Screen {
 public:
  explicit GameScreen(VisitContext& context) : context_(context) {}

  std::string title() const override {
    return fmt::format("{} ({})", view().settings.describe(), game().rules().describe());
  }

  std::string instructions() const override {
    if (!playing()) return {};
    return picker_.instructions() +
           (can_talk() ? " Words are chat, unless the first has a digit in it." : "") +
           (game().in_opening() && game().turn().offer_count > 9
                ? " Where offers 10, 11 and 12 have no room, they are A, B and C."
                : "") +
           (coached() ? " A value is W, = or L, with the moves that the winner needs." : "");
  }

  Size least_size() const override { return least_room_for(game().rules()); }

  Choices choices() override {
    follow_position();
    Choices all = context_.answer_choices(true);
    if (playing()) all += game_.your_turn() ? opening_.choices() : picker_.choices();
    if (playing() && has_next_game()) all.push_back({action::play_on, [this] { play_on(); }});
    all += offered_actions();
    if (game_.over() && has_next_game()) all.push_back({action::play_on, [this] { play_on(); }});
    if (is_between_games() && visit_.tournament.can_be(v1::ATTENDANCE_RESTING))
      all.push_back({action::rest, [this] { rest(); }});
    all += context_.withdraw_choices();
    all += context_.chat_choices();
    if (!game_.tied() && visit_.server.online() && visit_.plan().is_remote() &&
        !context_.came_from_lobby)
      all.push_back({action::lobby, [this] { go_to_lobby(); }});
    all.push_back({action::back, [this] { leave(); },
                   visit_.tournament.state() && !game_.tied() ? "standings" : "leave"});
    if (game_.offers_other_terms()) all.push_back({action::other_game, [this] { other_game(); }});
    if (game_.over() || !visit_.plan().companion)
      all.push_back({action::share, [this] { share(); }, game_.over() ? "save" : "link"});
    all += context_.safety_choices({view().name(Side::a), view().name(Side::b)});
    if (!visit_.plan().companion) all.push_back(context_.messages_choice());
    if (!context_.news.empty()) all += context_.news.choices();
    return amid_typing(std::move(all));
  }

  void draw(Canvas& canvas, Rect area) override {
    follow_position();
    BoardOverlay overlay = playing() ? picker_.overlay(game(), true) : BoardOverlay();
    // The ranks of the values would be taken for the numbers of offers.
    if (!game().in_opening() || game().offers().empty()) overlay.notes = values_;
    overlay.notes.merge(opening_.notes());
    Rect panel = draw_board(canvas, area, game(), overlay);
    const Instant now = EventLoop::now();
    for (const Side side : both_sides) draw_player(canvas, panel.take_top(1), side, now);
    canvas.put_left(panel.take_top(1), "  " + standing_text(), faint);
    draw_heading(canvas, panel, opening_name(game()));
    draw_state(canvas, panel, now);
    if (context_.news.empty()) return draw_moves(canvas, panel, game(), game().plies());
    // An opening's steps take room, and its few stones are plain to see.
    if (!game().in_opening() || panel.height >= room_for_two_lists)
      draw_moves(canvas, panel.take_top(panel.height / 2), game(), game().plies());
    context_.news.draw(canvas, panel, true);
  }

  bool type(Key pressed) override {
    follow_position();
    if (!playing() && !can_talk()) {
      // A sentence that was begun before the table closed must not end as commands.
      if (line_.empty()) return false;
    } else if (pressed == key::enter && is_chat()) {
      context_.news.scroll_to_end();
      game_.say(std::exchange(line_, {}));
      return true;
    }
    if (pressed == key::enter && !playing() && !line_.empty()) {
      screens_.tell(in_quotes(std::exchange(line_, {})) + " was not sent." +
                    (can_talk() ? " To talk, press T." : ""));
      return true;
    }
    // After the game there is no cursor, and the keys that steer it must not stand for commands.
    return picker_.type(pressed, game(), can_talk() ? "ny" : "nqrsuvwy") ||
           (!playing() && pressed >= 'h' && pressed <= 'l');
  }

  Prompt prompt() const override {
    if (is_chat()) return {"Say:", "Enter sends"};
    if (!playing()) return {line_.size() > 1 ? "Not chat:" : "Typed:", ""};
    if (game_.your_turn()) return picker_.prompt(opening_.effect_of_enter());
    return picker_.prompt(picker_.has_words() ? "" : "Wait for your turn");
  }

 private:
  const GameView& view() const { return *game_.view(); }
  const Game& game() const { return view().game; }
  bool playing() const { return game_.playing(); }
  bool can_talk() const { return game_.offers(GameAction::chat); }
  bool is_chat() const {
    return can_talk() && picker_.has_words() && !trimmed(line_).empty() &&
           !(game_.your_turn() && opening_.typed_choice());
  }
  bool coached() const { return game_.offers(GameAction::hint); }

  bool has_next_game() const {
    return !game_.tied() &&
           (visit_.tournament.awaits_accept() || visit_.slow_games.next() != nullptr ||
            (is_between_games() && visit_.tournament.can_be(v1::ATTENDANCE_PRESENT)));
  }

  bool is_between_games() const { return !playing() && visit_.tournament.state(); }

  void rest() {
    confirm("Rest for now?",
            [&visit = visit_] { visit.tournament.attend(v1::ATTENDANCE_RESTING); });
  }

  Choices offered_actions() {
    Choices all;
    if (coached())
      all += {{action::hint, [this] { ask_for_hint(); }},
              {action::values, [this] { toggle_values(); }}};
    for (const RequestKey& key : request_keys) {
      const std::string question(can_talk() ? key.question : key.question_alone);
      if (game_.offers(key.request))
        all.push_back({key.action, [=, this] { ask_for(key.request, question); }});
    }
    if (game_.offers(GameAction::review)) {
      all +=
          {{action::review, [this] { screens_.open(review_screen(screens_, past_game(view()))); }},
           {action::analyse, [this] { open_analysis(screens_, game()); }, ""}};
    }
    if (game_.offers(GameAction::offer_rematch))
      all.push_back({action::rematch, [this] { rematch(); },
                     view().series_goes_on() ? "next game" : "rematch"});
    return all;
  }

  /// The answer counts only if this is still the game by then.
  void confirm(std::string question, Task on_yes) {
    screens_.confirm(std::move(question), [&now = game_, id = view().id, yes = std::move(on_yes)] {
      if (now.view() != nullptr && now.view()->id == id) yes();
    });
  }

  void ask_for(GameAction request, std::string question) {
    confirm(std::move(question), [&now = game_, request] { now.request(request); });
  }

  void rematch() {
    if (!can_talk()) return game_.request(GameAction::offer_rematch);
    ask_for(GameAction::offer_rematch,
            view().series_goes_on() ? "Ready for the next game?" : "Offer a rematch?");
  }

  void play_on() {
    confirm("On to your next game?", [&visit = visit_] { visit.next_game(); });
  }

  /// A letter may be the first of a sentence, whose others must not reach the next screen.
  void confirm_if_typed(std::string question, Task go) {
    if (!can_talk() || line_.empty()) return go();
    confirm(std::move(question), std::move(go));
  }

  void other_game() {
    confirm_if_typed("Offer another game or clock?",
                     [&context = context_] { context.open_rematch_form(); });
  }

  void go_to_lobby() {
    confirm_if_typed("To the lobby?", [&context = context_] {
      context.came_from_lobby = true;
      context.leave();
    });
  }

  void leave() {
    const auto go = [&context = context_] { context.leave(); };
    if (!game_.tied())
      return confirm_if_typed(visit_.tournament.state() ? "To the standings?" : "Leave?", go);
    confirm(visit_.plan().is_remote() ? "Leave? You lose the game unless you come back soon."
                                      : "Leave? You can resume this game later.",
            go);
  }

  void share() {
    if (view().ending) game_.save();
    if (!visit_.plan().companion) screens_.tell("To watch it: " + game_.ways_to_watch());
  }

  void send(const Parsed<Act>& what) {
    const bool on_its_way = visit_.server.busy() && moved_at_ == view().revision;
    if (on_its_way && game().in_opening())
      return screens_.tell("The server has yet to answer. Try that again in a moment.");
    if (!game_.your_turn() || on_its_way) return screens_.tell("Wait for your turn.");
    if (!what) return screens_.tell(what.error() + ".");
    moved_at_ = view().revision;
    game_.move(*what);
  }

  /// Advice is of one position, and goes with it.
  void follow_position() {
    // A move that the end of the game has overtaken is no part of what is typed next.
    if (std::exchange(was_playing_, playing()) && !playing() && !picker_.has_words()) line_.clear();
    const std::pair state(view().revision, coached());
    if (std::exchange(advised_, state) == state) return;
    opening_.follow_position();
    coach_.cancel();
    advice_.clear();
    values_.clear();
    if (!show_values_ || !coached()) return;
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
    line_.clear();
    show_values_ = !show_values_;
    advised_.reset();
  }

  void ask_for_hint() {
    if (advice_ == thinking) return;
    advice_ = thinking;
    coach_.hint(game(), [this, rules = game().rules()](const Hint& hint) {
      advice_ = hint_text(hint, rules);
      opening_.point_at(hint);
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
    const bool settled = game().colours_are_settled();
    canvas.put({row.x, row.y},
               fmt::format("{} {}", to_move ? "▶" : " ", settled ? mark_of(side) : '?'),
               settled ? style_of(side) : strong);
    std::string who = view().settings.rated ? player_text(view().players[side]) : view().name(side);
    if (view().ratings) {
      const auto [before, after] = (*view().ratings)[side];
      who = fmt::format("{} ({:.0f}, {:+.0f})", view().name(side), after, after - before);
    }
    canvas.put_left({row.x + 4, row.y, row.width - 4, 1}, who, {.bold = to_move});
  }

  std::string standing_text() const {
    if (const auto& shown = visit_.tournament.state(); shown && shown->id == view().tournament) {
      visit_.tournament.keep_fresh();
      screens_.redraw(1s);
      return shown->report.has_summary() ? stage_text(shown->report.summary()) : "";
    }
    const bool has_score = view().score().games() > 0 || view().settings.best_of > 0;
    return view().tournament.empty() && has_score ? score_text(view()) : "";
  }

  void draw_state(Canvas& canvas, Rect& panel, Instant now) {
    constexpr Style urgent{Ink::bad, true};
    const auto seconds = [this](Millis left) {
      screens_.redraw(tick);
      return std::chrono::ceil<std::chrono::seconds>(left).count();
    };
    if (!visit_.server.online() && !view().ending)
      canvas.paragraph(panel, "No connection. Reconnecting…", urgent);
    if (view().ending) {
      canvas.paragraph(panel, ending_text(past_game(view())), {Ink::accent, true});
      if (view().settings.best_of > 0 && !view().series_goes_on())
        canvas.paragraph(panel, series_text(view()) + ".", strong);
      if (game().plies() > 0)
        canvas.paragraph(panel, "Press R to review the game, or A to analyse it.");
      if (visit_.tournament.awaits_accept()) {
        canvas.paragraph(panel, "Press G soon, for your next game of the tournament.", strong);
      }
    } else {
      canvas.paragraph(panel, game_.turn_text(),
                       {game_.your_turn() ? Ink::accent : Ink::plain, game_.your_turn()});
      canvas.paragraph(panel, game_.step_text());
      canvas.paragraph(panel, opening_.legend());
      if (game_.your_turn()) opening_.draw(canvas, panel);
      if (const auto limit = view().move_limit(now); limit && *limit <= 1min) {
        canvas.paragraph(panel, fmt::format("{} s left for this move.", seconds(*limit)));
      } else if (limit) {
        screens_.redraw(*limit - 1min);
      }
      for (const Side away : both_sides) {
        const auto grace = view().grace(away, now);
        if (!grace || visit_.plan().companion) continue;
        canvas.paragraph(
            panel, fmt::format("{} has {} s to reconnect.", view().name(away), seconds(*grace)),
            urgent);
      }
    }
    // A deadline must be seen from a game elsewhere too.
    if (const v1::Entry* const entry = visit_.tournament.entry();
        entry != nullptr && (is_between_games() || entry->forfeit_unix_ms() != 0) &&
        entry->phase() != v1::Entry::PHASE_PLAYING) {
      canvas.paragraph(panel, visit_.tournament.status_text(), strong);
      screens_.redraw(500ms);
    }
    if (const v1::Listing* const own = visit_.matchmaking.listing();
        own != nullptr && !view().you) {
      canvas.paragraph(panel, "Still waiting for your own game.", faint);
    }
    canvas.paragraph(panel, context_.question(), selected);
    canvas.paragraph(panel, advice_, {Ink::good});
  }

  static constexpr std::string_view thinking = "Thinking…";

  VisitContext& context_;
  ScreenStack& screens_ = context_.screens;
  Visit& visit_ = context_.visit;
  CurrentGame& game_ = visit_.game;
  std::string& line_ = screens_.input_line();
  CellPicker picker_{screens_, game().rules(), [this] { send(opening_.take()); }};
  OpeningControls opening_{screens_, picker_, [this]() -> const Game& { return game(); },
                           [this](const Parsed<Act>& act) { send(act); },
                           [this](const std::string& question, ChoiceKind kind) {
                             confirm(question, [this, kind] { send(kind); });
                           }};
  /// The position in which a move was last sent.
  std::optional<Revision> moved_at_;
  bool was_playing_ = false;
  bool show_values_ = false;
  /// The position that the advice is for, and whether the coach could help in it.
  std::optional<std::pair<Revision, bool>> advised_;
  std::string advice_;
  BoardOverlay::Notes values_;
  Coach coach_{screens_.loop()};
};

}  // namespace

std::unique_ptr<Screen> game_screen(VisitContext& context) {
  return std::make_unique<GameScreen>(context);
}

}  // namespace inarow::client
