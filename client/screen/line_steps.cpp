#include "client/screen/line_steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

constexpr int most_numbered = 9;

}  // namespace

void LineSteps::show(const std::vector<Cell>& line, bool at_once) {
  if (line == line_) return;
  line_ = line;
  step_ = at_once ? std::min(most_numbered, static_cast<int>(line.size())) : 0;
}

Choices LineSteps::choices() {
  if (line_.empty()) return {};
  const auto by = [this](int steps) {
    return [this, steps] { step_ = std::clamp(step_ + steps, 0, static_cast<int>(line_.size())); };
  };
  return {{action::step_back, by(-1), "line", ",.", "Back one move of the numbered line"},
          {action::step_on, by(1), "", ".", "On one move of the numbered line"}};
}

Game LineSteps::lay_on(const Game& position, BoardOverlay& overlay) const {
  Game shown = step_ > most_numbered ? stones_of(position) : position;
  for (int i = 0; i < step_; ++i) {
    if (i < step_ - most_numbered) {
      shown.play(line_[i]).value();
      continue;
    }
    const Side side = side_after(position.plies() + i);
    const std::string number = std::to_string(i + 1);
    BoardOverlay::Note note{
        {fmt::format("{} {}", mark_of(side), number), number, number.substr(number.size() - 1)},
        style_of(side).ink};
    if (const auto other = overlay.notes.find(line_[i]); other != overlay.notes.end()) {
      note.forms.insert(note.forms.begin(), note.forms.front() + " " + other->second.forms.back());
      note.ink = other->second.ink;
    }
    overlay.notes[line_[i]] = note;
  }
  return shown;
}

void LineSteps::draw(Canvas& canvas, Rect& panel, const Ruleset& rules) {
  constexpr int shortest = 8;
  constexpr int pitch = 9;
  const auto count = static_cast<int>(line_.size());
  if (count < shortest) return;
  draw_heading(canvas, panel, fmt::format("The line: {} of {}", step_, count));
  const int across = std::max(2, (panel.width + 1) / pitch / 2 * 2);
  const Rect area = panel.take_top((count + across - 1) / across);
  const int first = across * std::max(0, (step_ - 1) / across + 1 - area.height);
  for (int i = first; i < std::min(count, first + across * area.height); ++i) {
    const Rect spot{area.x + i % across * pitch, area.y + (i - first) / across, pitch - 1, 1};
    canvas.put_left(spot, fmt::format("{:>2}. {}", i + 1, move_name(line_[i], rules)),
                    i + 1 == step_ ? selected
                    : i < step_    ? Style{}
                                   : faint);
    canvas.on_click(spot, [this, i] { step_ = i + 1; });
  }
}

}  // namespace inarow::client
