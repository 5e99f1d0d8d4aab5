#include "client/screen/messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "client/screen/board_view.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

void Messages::add(std::string text, bool counts) {
  constexpr std::size_t most_kept = 500;
  if (texts_.size() == most_kept) texts_.pop_front();
  // What the user has scrolled to stays put.
  if (rows_back_ > 0) rows_back_ += static_cast<int>(wrapped(text, size_.width).size());
  if (counts) {
    ++unread_;
    last_unread_ = text;
  }
  texts_.push_back(std::move(text));
}

void Messages::clear() {
  texts_.clear();
  unread_ = 0;
  rows_back_ = 0;
}

std::string Messages::unread_text() const {
  if (unread_ == 0) return {};
  return unread_ == 1 ? last_unread_ : fmt::format("({} new) {}", unread_, last_unread_);
}

Choices Messages::choices() {
  const auto turn = [this](int pages) {
    return [this, pages] { scroll(pages * std::max(1, size_.height - 1)); };
  };
  return {{action::page_up, turn(1), "", action::page_up.key_name, "Older messages"},
          {action::page_down, turn(-1), "", action::page_down.key_name, "Newer messages"}};
}

void Messages::draw(Canvas& canvas, Rect area, bool has_keys) {
  if (empty() || area.height < 2) return;
  size_ = {area.width, area.height - 1};
  // Newest first, and one more than is shown, if there is one.
  std::vector<std::string> rows;
  const int wanted = std::max(0, rows_back_) + size_.height;
  for (auto text = texts_.rbegin(); text != texts_.rend() && std::ssize(rows) <= wanted; ++text) {
    const std::vector<std::string> its = wrapped(*text, area.width);
    rows.insert(rows.end(), its.rbegin(), its.rend());
  }
  const int count = static_cast<int>(rows.size());
  rows_back_ = has_keys ? std::clamp(rows_back_, 0, std::max(0, count - size_.height)) : 0;
  if (rows_back_ == 0) unread_ = 0;
  const int end = std::min(count, rows_back_ + size_.height);
  draw_heading(canvas, area,
               rows_back_ > 0            ? "Messages (PgDn for newer)"
               : has_keys && count > end ? "Messages (PgUp for older)"
                                         : "Messages");
  for (int row = end - 1; row >= rows_back_; --row) canvas.put_left(area.take_top(1), rows[row]);
}

}  // namespace inarow::client
