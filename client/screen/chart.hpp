#pragma once

#include <vector>

#include "bot/coach/review.hpp"
#include "client/screen/canvas.hpp"

namespace inarow::client {

/// `values`, of which there must be two at least, from left to right over all of `area`, with the
/// highest and the lowest named on the axis.
void draw_chart(Canvas& canvas, const Rect& area, const std::vector<double>& values);

/// A review's course, which must not be empty, as bars that are higher the better X stands. The row
/// under them has the mistakes and the `current` move.
void draw_course(Canvas& canvas, Rect area, const Review& review, int current,
                 const std::function<void(int)>& on_click);

/// For each player who gave scores, a row of bars in the columns of `draw_course`. It takes those
/// rows from the top of `area`.
void draw_scores(Canvas& canvas, Rect& area, const PastGame& past,
                 const std::function<void(int)>& on_click);

}  // namespace inarow::client
