#pragma once

#include <functional>
#include <memory>

#include "client/model/listings.hpp"
#include "client/screen/screen_stack.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

using OnPage = std::function<void(const v1::ServerMessage&)>;
/// Answers a request for a list, now or later: a server, or the games on this machine.
using Source = std::function<void(v1::ClientMessage, OnPage)>;

/// One of a source's lists, with a cursor. It fetches more as the cursor nears the end.
class ListView {
 public:
  using RequestFor = std::function<v1::ClientMessage(const requests::Page&)>;

  ListView(ScreenStack& screens, Source source) : screens_(screens), source_(std::move(source)) {}

  /// Starts on another list. `on_page` sees each page of it.
  void show(RequestFor request_for, OnPage on_page = {});
  /// Shows these rows in place of a source's, with the cursor where it was.
  void set(Grid grid);
  /// Fetches the list afresh, keeping the cursor on its row, unless the user has paged on.
  void refresh();

  /// The row under the cursor, if there is one.
  const Grid::Row* chosen() const;
  int index() const { return cursor_; }

  /// Those that move the cursor by a row, and those that move it at all.
  Choices arrows();
  Choices choices();
  /// A click on the row that the cursor is already on calls `on_choose`.
  void draw(Canvas& canvas, Rect area, const Task& on_choose);

 private:
  int rows() const { return static_cast<int>(grid_.rows.size()); }
  void fetch(const std::string& page_cursor);
  void replace(Grid fresh);
  void move_to(int row);

  ScreenStack& screens_;
  Source source_;
  RequestFor request_for_;
  OnPage on_page_;
  Grid grid_;
  int cursor_ = 0;
  int top_ = 0;
  int height_ = 1;
  /// Set while a page is awaited. A page that nobody awaits any more is dropped.
  std::shared_ptr<bool> awaited_;
};

/// The best players of each of `rulesets` in turn, starting with the first.
std::unique_ptr<Screen> leaderboard_screen(ScreenStack& screens, Source source,
                                           std::vector<Ruleset> rulesets);

/// A player's past games, under a chart of their rating. Without a name, the user's, with no chart.
std::unique_ptr<Screen> history_screen(ScreenStack& screens, Source source, std::string player);

}  // namespace inarow::client
