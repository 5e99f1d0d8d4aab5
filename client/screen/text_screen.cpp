#include "client/screen/text_screen.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

class TextScreen final : public Screen {
 public:
  TextScreen(std::string title, std::string text, Choice done)
      : title_(std::move(title)), text_(std::move(text)), done_(std::move(done)) {}

  std::string title() const override { return title_; }

  Choices choices() override {
    return {done_,
            {action::down, [this] { ++top_; }, scrolls_ ? "scroll" : "", "↑↓"},
            {action::up, [this] { --top_; }}};
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.centred({std::min(area.width - 2, 74), area.height - 2});
    const std::vector<std::string> rows = wrapped_lines(text_, area.width);
    const int count = static_cast<int>(rows.size());
    scrolls_ = count > area.height;
    top_ = std::clamp(top_, 0, std::max(0, count - area.height));
    for (int row = top_; row < count && area.height > 0; ++row)
      canvas.put_left(area.take_top(1), rows[row]);
  }

 private:
  std::string title_;
  std::string text_;
  Choice done_;
  int top_ = 0;
  bool scrolls_ = false;
};

}  // namespace

std::vector<std::string> wrapped_lines(const std::string& text, int width) {
  std::vector<std::string> rows;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (line.empty()) rows.emplace_back();
    if (!line.empty()) std::ranges::move(wrapped(line, width), std::back_inserter(rows));
  }
  return rows;
}

std::unique_ptr<Screen> text_screen(std::string title, std::string text, Choice done) {
  return std::make_unique<TextScreen>(std::move(title), std::move(text), std::move(done));
}

}  // namespace inarow::client
