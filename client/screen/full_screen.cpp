#include "client/screen/full_screen.hpp"

#include <csignal>

#include "client/screen/terminal.hpp"
#include "client/terminal/input.hpp"
#include "common/cli/command_line.hpp"

namespace inarow::client {
namespace {

/// Joins the screen stack to the terminal and to the signals.
class FullScreen {
 public:
  explicit FullScreen(bool bell)
      : screens_(loop_,
                 {[this] { paint(); }, [this] { terminal_->ring(); }, [this] { loop_.stop(); }},
                 bell) {
    loop_.on_signals({SIGINT, SIGTERM, SIGHUP, SIGQUIT}, [this](int) { loop_.stop(); });
    loop_.on_signals({SIGWINCH, SIGTSTP}, [this](int number) {
      if (number == SIGTSTP) terminal_->suspend();
      screens_.redraw();
    });
  }

  int run(const ScreenMaker& make_first) {
    screens_.open(make_first(screens_));
    terminal_.emplace();
    paint();
    watch_.arm();
    loop_.run();
    terminal_.reset();
    const Screen::Farewell farewell = screens_.farewell();
    if (farewell.unfinished) {
      cli::print_error(farewell.text);
      return cli::exit_failed;
    }
    if (!farewell.text.empty()) cli::print_line(farewell.text);
    return cli::exit_done;
  }

 private:
  void paint() {
    screens_.resize(terminal_->size());
    terminal_->show(screens_.picture(terminal_->unicode()));
    terminal_->set_title(screens_.window_title());
  }

  void on_readable() {
    const auto inputs = terminal_->read();
    if (!inputs) return loop_.stop();
    for (const Terminal::Input& input : *inputs) {
      const Key* const pressed = std::get_if<Key>(&input);
      pressed != nullptr ? screens_.press(*pressed) : screens_.click(std::get<Point>(input));
    }
    screens_.redraw();
    watch_.arm();
  }

  EventLoop loop_;
  ScreenStack screens_;
  InputWatch watch_{loop_, [this] { on_readable(); }};
  std::optional<Terminal> terminal_;
};

}  // namespace

int run_full_screen(const ScreenMaker& make_first, bool bell) {
  return FullScreen(bell).run(make_first);
}

}  // namespace inarow::client
