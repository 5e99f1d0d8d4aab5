#include "client/screen/full_screen.hpp"

#include <csignal>

#include "client/screen/terminal.hpp"
#include "client/terminal/input.hpp"
#include "common/cli/command_line.hpp"

namespace inarow::client {
namespace {

/// Joins a desk to the terminal and to the signals.
class FullScreen {
 public:
  explicit FullScreen(bool bell)
      : desk_(loop_, {[this] { paint(); }, [this] { terminal_->ring(); }, [this] { loop_.stop(); }},
              bell) {
    loop_.on_signals({SIGINT, SIGTERM, SIGHUP, SIGQUIT}, [this](int) { loop_.stop(); });
    loop_.on_signals({SIGWINCH, SIGTSTP}, [this](int number) {
      if (number == SIGTSTP) terminal_->suspend();
      desk_.redraw();
    });
  }

  int run(const ScreenMaker& make_first) {
    desk_.open(make_first(desk_));
    terminal_.emplace();
    paint();
    watch_.arm();
    loop_.run();
    terminal_.reset();
    const Screen::Farewell farewell = desk_.farewell();
    if (farewell.unfinished) {
      cli::print_error(farewell.text);
      return cli::exit_failed;
    }
    if (!farewell.text.empty()) cli::print_line(farewell.text);
    return cli::exit_done;
  }

 private:
  void paint() {
    desk_.resize(terminal_->size());
    terminal_->show(desk_.picture(terminal_->unicode()));
    terminal_->set_title(desk_.window_title());
  }

  void on_readable() {
    const auto inputs = terminal_->read();
    if (!inputs) return loop_.stop();
    for (const Terminal::Input& input : *inputs) {
      const Key* const pressed = std::get_if<Key>(&input);
      pressed != nullptr ? desk_.press(*pressed) : desk_.click(std::get<Point>(input));
    }
    desk_.redraw();
    watch_.arm();
  }

  EventLoop loop_;
  Desk desk_;
  InputWatch watch_{loop_, [this] { on_readable(); }};
  std::optional<Terminal> terminal_;
};

}  // namespace

int run_full_screen(const ScreenMaker& make_first, bool bell) {
  return FullScreen(bell).run(make_first);
}

}  // namespace inarow::client
