#include "tests/client/window.hpp"

#include <gtest/gtest.h>

#include <regex>

#include "client/hosting/embedded_server.hpp"
#include "client/screen/visit_screen.hpp"
#include "common/text/unicode.hpp"

namespace inarow::test {
namespace {

std::string masked(std::string text) {
  for (const char* varying : {R"(127\.0\.0\.1:(\d+(/\w+)?( \w+\n)?))",
                              R"((\d{4}-\d\d-\d\d \d\d:\d\d))", R"( (\d:\d\d)\n)"}) {
    const std::regex pattern(varying);
    for (std::smatch match; std::regex_search(text, match, pattern);) {
      const auto start = text.begin() + match.position(1);
      std::replace_if(start, start + match.length(1), [](char c) { return std::isalnum(c); }, '#');
    }
  }
  return text;
}

}  // namespace

Room::Room() {
  setenv("INAROW_HOME", home_.path().c_str(), 1);
  setenv("USER", "ann", 1);
}

Room::~Room() = default;

std::string Room::server() {
  if (!server_) {
    server_ = std::make_unique<client::EmbeddedServer>(client::fresh_folder("test"),
                                                       std::vector<Address>{{"127.0.0.1", 0}},
                                                       server::ServerOptions{});
  }
  return server_->address().server();
}

void Room::stop_server() { server_.reset(); }

Window::Window(Room& room)
    : loop_(room.loop()),
      screens_(loop_, {[this] { loop_.stop(); }, [this] { ++rings_; }, [this] { loop_.stop(); }},
               true) {
  screens_.open(client::menu_screen(screens_));
}

Window& Window::press(std::u32string_view keys) {
  for (const client::Key key : keys) screens_.press(key);
  return *this;
}

Window& Window::type(std::string_view text) {
  while (!text.empty()) screens_.press(take_character(text));
  return *this;
}

Window& Window::click(std::string_view text) {
  const std::string shown = await(text).text();
  const std::string_view before = std::string_view(shown).substr(0, shown.find(text));
  screens_.click({display_width(before.substr(before.rfind('\n') + 1)),
                  static_cast<int>(std::ranges::count(before, '\n'))});
  return *this;
}

void Window::run_until(std::string_view what, const std::function<bool()>& done) {
  Timer patience(loop_, [&] {
    throw std::runtime_error("waited in vain for: " + std::string(what) + "\n" + text());
  });
  patience.set(EventLoop::now() + std::chrono::seconds{60});
  // The screen stack stops the loop whenever its picture may have changed.
  while (!done()) loop_.run();
}

Window& Window::await(std::string_view text) {
  run_until(text, [&] { return this->text().find(text) != std::string::npos; });
  return *this;
}

int Window::await_rings(int least) {
  run_until("the bell", [&] { return rings_ >= least; });
  return rings_;
}

Window& Window::join(const std::string& address, const std::string& name) {
  return type("4" + address + "\t" + name + "\n");
}

Window& Window::expect_snapshot(const std::string& name, bool unicode) {
  const std::string path = SNAPSHOTS "/" + name + ".txt";
  const std::string shown = masked(text(unicode));
  if (std::getenv("INAROW_NEW_SNAPSHOTS") != nullptr) std::ofstream(path) << shown;
  EXPECT_EQ(shown, contents_of(path)) << path << " differs from:\n" << shown;
  return *this;
}

}  // namespace inarow::test
