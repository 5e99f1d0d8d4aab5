#pragma once

#include <deque>
#include <string>

#include "client/screen/canvas.hpp"
#include "client/screen/keys.hpp"

namespace inarow::client {

/// Chat, offers and notices, as a list that scrolls and knows what has not been shown.
class Messages {
 public:
  /// One that is shown in another way too need not count as unread.
  void add(std::string text, bool counts);
  void clear();
  bool empty() const { return texts_.empty(); }
  const std::string& last() const { return texts_.back(); }
  /// The newest one that has not been drawn, and how many more there are; else nothing.
  std::string unread_text() const;

  /// Towards the older ones, for a positive number.
  void scroll(int rows) { rows_back_ += rows; }
  void scroll_to_end() { rows_back_ = 0; }
  /// The page keys.
  Choices choices();
  /// Under a heading. With `has_keys`, that names the page keys if there is more to see.
  void draw(Canvas& canvas, Rect area, bool has_keys = false);

 private:
  std::deque<std::string> texts_;
  int unread_ = 0;
  std::string last_unread_;
  /// How many rows lie below those that are shown.
  int rows_back_ = 0;
  /// As last drawn.
  Size size_{80, 1};
};

}  // namespace inarow::client
