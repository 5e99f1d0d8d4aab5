#include <algorithm>
#include <memory>
#include <string>

#include "client/screen/visit_screen.hpp"

namespace inarow::client {
namespace {

/// A visit's chat and offers by themselves, over whatever the user was doing.
class MessagesScreen final : public Screen {
 public:
  explicit MessagesScreen(VisitContext& context) : context_(context) {
    context_.reader = this;
    context_.news.scroll_to_end();
  }
  MessagesScreen(const MessagesScreen&) = delete;
  MessagesScreen& operator=(const MessagesScreen&) = delete;
  ~MessagesScreen() override { stop_reading(); }

  std::string title() const override { return "Messages and offers"; }

  Choices choices() override {
    Choices all = context_.answer_choices(true);
    all += context_.withdraw_choices();
    all += context_.chat_choices();
    all += {{action::up, [this] { context_.news.scroll(1); }, "scroll", "↑↓"},
            {action::down, [this] { context_.news.scroll(-1); }},
            {action::back, [this] { close(); }}};
    return all += context_.news.choices();
  }

  void draw(Canvas& canvas, Rect area) override {
    constexpr int question_rows = 2;
    area = area.centred({std::min(area.width - 2, 74), area.height - 2});
    const Rect list = area.take_top(area.height - question_rows);
    if (context_.news.empty()) canvas.put_left(list, "There are no messages.", faint);
    context_.news.draw(canvas, list, true);
    canvas.paragraph(area, context_.question(), selected);
  }

 private:
  void stop_reading() {
    if (context_.reader != this) return;
    context_.reader = nullptr;
    context_.news.scroll_to_end();
  }

  // It is destroyed only later, and the next key may come before that.
  void close() {
    stop_reading();
    context_.screens.close();
  }

  VisitContext& context_;
};

}  // namespace

Choice VisitContext::messages_choice() {
  return {action::messages, [this] { screens.open(std::make_unique<MessagesScreen>(*this)); }};
}

}  // namespace inarow::client
