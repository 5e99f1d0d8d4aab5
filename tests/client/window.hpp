#pragma once

#include <memory>
#include <string>

#include "client/screen/screen_stack.hpp"
#include "tests/client/canvas_text.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::client {
class EmbeddedServer;
}

namespace inarow::test {

/// A home folder of its own, a loop for windows to share, and a server for them to meet on.
class Room {
 public:
  Room();
  ~Room();

  EventLoop& loop() { return loop_; }
  /// Started when it is first asked for.
  std::string server();
  void stop_server();

 private:
  TempFolder home_;
  EventLoop loop_;
  std::unique_ptr<client::EmbeddedServer> server_;
};

/// The full-screen client without a terminal, 80x24 and open at its menu.
class Window {
 public:
  explicit Window(Room& room);

  client::ScreenStack& screens() { return screens_; }
  std::string text(bool unicode = true) { return client::text_of(screens_.picture(unicode)); }

  Window& press(std::u32string_view keys);
  Window& type(std::string_view text);
  /// Clicks on the first place where `text` is shown.
  Window& click(std::string_view text);
  /// Runs the loop until `text` is shown. Throws if that never comes.
  Window& await(std::string_view text);
  /// Runs the loop until the bell has rung `least` times, and returns how often it has.
  int await_rings(int least);
  Window& join(const std::string& address, const std::string& name);

  /// Compares what is shown with snapshots/NAME.txt, or with INAROW_NEW_SNAPSHOTS set, writes it.
  /// Ports, codes, dates and running clocks are masked.
  Window& expect_snapshot(const std::string& name, bool unicode = true);

 private:
  void run_until(std::string_view what, const std::function<bool()>& done);

  EventLoop& loop_;
  int rings_ = 0;
  client::ScreenStack screens_;
};

}  // namespace inarow::test
