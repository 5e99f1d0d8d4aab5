#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/screen/canvas.hpp"
#include "client/screen/keys.hpp"
#include "common/io/event_loop.hpp"
#include "common/text/parse.hpp"

namespace inarow::client {

/// One thing that the user can be looking at. It never touches the terminal.
class Screen {
 public:
  /// What to say and how to exit, if the program ends with this screen open.
  struct Farewell {
    std::string text;
    bool unfinished = false;
  };

  /// How the input line is read just now.
  struct Prompt {
    std::string label;
    /// What Enter would do with it; empty if nothing.
    std::string effect;
  };

  /// What a screen has to tell while others lie on it, if anything, and the way to the rest.
  struct Banner {
    std::string text;
    Choice open;
  };

  virtual ~Screen() = default;

  virtual std::string title() const = 0;
  /// For the top right corner.
  virtual std::string status() const { return {}; }
  /// The actions that make sense just now, the most useful first.
  virtual Choices choices() = 0;
  /// What the help says above the list of keys.
  virtual std::string instructions() const { return {}; }
  /// The least room that `draw` needs.
  virtual Size least_size() const { return {56, 13}; }
  /// A game waits for the user's move.
  virtual bool calls() const { return false; }
  virtual Farewell farewell() const { return {}; }

  virtual void draw(Canvas& canvas, Rect area) = 0;
  /// Sees each key before it is looked up, and returns whether it has used it up.
  virtual bool type(Key /*pressed*/) { return false; }
  /// Asked while there is something on the input line.
  virtual Prompt prompt() const { return {}; }
  virtual std::optional<Banner> banner() { return std::nullopt; }
  /// What lay on it has been closed, and is gone.
  virtual void on_uncovered() {}
};

/// The pile of open screens, and the frame around the top one: title, message line, keys and help.
/// Input comes in as values and the picture goes out as a canvas, so it runs without a terminal.
class ScreenStack {
 public:
  struct Outputs {
    /// The picture may be out of date. Called from the loop.
    Task changed;
    Task ring;
    /// The last screen has been closed.
    Task emptied;
  };

  ScreenStack(EventLoop& loop, Outputs outputs, bool bell);
  ~ScreenStack();
  ScreenStack(const ScreenStack&) = delete;
  ScreenStack& operator=(const ScreenStack&) = delete;

  void resize(Size size) { size_ = size; }
  Canvas picture(bool unicode);
  void press(Key pressed);
  void click(Point point);
  Screen::Farewell farewell() const;
  std::string window_title() const;

  // The rest is for the screens.
  EventLoop& loop() { return loop_; }
  void open(std::unique_ptr<Screen> screen);
  /// Closes the top screen. It lives on until the loop's next pass, so it may close itself.
  void close();
  /// The choice that does so.
  Choice back(std::string label = "back") {
    return {action::back, [this] { close(); }, std::move(label)};
  }
  /// Puts a new screen in the place of the top one, or returns what `make` has thrown.
  Parsed<void> replace(const std::function<std::unique_ptr<Screen>()>& make);
  /// Uncovers `screen` for a game that starts. Keys meant for something else must not play in it.
  void interrupt(const Screen& screen);
  /// Ends the program with `reason` if `screen` is the first; else closes it, and shows the reason.
  void fail(const Screen& screen, const std::string& reason);
  /// Shown until the next key.
  void tell(std::string message);
  /// Only Enter or a click says yes, since any letter may be the second of a word.
  void confirm(std::string question, Task on_yes);
  void read_line(std::string label, std::size_t most_characters,
                 std::function<void(const std::string&)> on_line);
  /// What has been typed at a board. It is shown until Enter, Esc, a click or a change of screen.
  std::string& input_line() { return input_line_; }
  void ring() const;
  void redraw(Millis delay = {}) { redraw_timer_.no_later_than(EventLoop::now() + delay); }

 private:
  struct Question {
    std::string label;
    std::function<void(const std::string&)> on_answer;
    /// 0 for a question of yes or no.
    std::size_t most_characters = 0;
    std::string typed;
  };

  Screen& top() const { return *screens_.back(); }
  /// Closes whatever lies on `screen`.
  void uncover(const Screen& screen);
  Choices choices();
  Size least_size() const;
  bool fits() const;
  void act(const Choice& choice);
  void answer(Key pressed);
  std::optional<Screen::Banner> banner() const;
  void draw_notes(Canvas& canvas, Rect row);
  void draw_keys(Canvas& canvas, const Rect& row);
  void draw_question(Canvas& canvas, const Rect& row);
  void draw_help(Canvas& canvas, Rect area);

  EventLoop& loop_;
  Outputs outputs_;
  bool bell_;
  Size size_{80, 24};
  Timer redraw_timer_;
  std::vector<std::unique_ptr<Screen>> screens_;
  std::vector<std::unique_ptr<Screen>> closed_;
  Screen::Farewell last_farewell_;
  std::string message_;
  std::string input_line_;
  std::optional<Question> question_;
  bool helping_ = false;
  /// A screen was closed under the user's hands, so their next Enter may be meant for it.
  bool interrupted_ = false;
};

}  // namespace inarow::client
