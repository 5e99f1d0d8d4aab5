#include "client/screen/screen_stack.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// The title, the message line and the keys.
constexpr int frame_rows = 3;
constexpr Style key_style{Ink::accent, true};

int width_of(const Choice& choice) {
  return display_width(choice.key_name) + display_width(choice.label) + 3;
}

/// The label, as much of the end of `typed` as fits, and a caret.
void draw_input(Canvas& canvas, const Rect& row, const std::string& label, std::string_view typed) {
  const int x = canvas.put({row.x, row.y}, label + " ", strong);
  while (!typed.empty() && x + display_width(typed) >= row.right()) take_character(typed);
  canvas.put({canvas.put({x, row.y}, typed), row.y}, " ", selected);
}

}  // namespace

ScreenStack::ScreenStack(EventLoop& loop, Outputs outputs, bool bell)
    : loop_(loop), outputs_(std::move(outputs)), bell_(bell), redraw_timer_(loop, [this] {
        const bool uncovered = !closed_.empty() && !screens_.empty();
        closed_.clear();
        if (uncovered) top().on_uncovered();
        screens_.empty() ? outputs_.emptied() : outputs_.changed();
      }) {}

ScreenStack::~ScreenStack() {
  // A screen may rely on those beneath it.
  closed_.clear();
  while (!screens_.empty()) screens_.pop_back();
}

void ScreenStack::open(std::unique_ptr<Screen> screen) {
  screens_.push_back(std::move(screen));
  input_line_.clear();
  interrupted_ = false;
  redraw();
}

void ScreenStack::close() {
  last_farewell_ = top().farewell();
  if (last_farewell_.unfinished) message_ = last_farewell_.text;
  closed_.push_back(std::move(screens_.back()));
  screens_.pop_back();
  input_line_.clear();
  question_.reset();
  helping_ = false;
  redraw();
}

Parsed<void> ScreenStack::replace(const std::function<std::unique_ptr<Screen>()>& make) {
  try {
    auto screen = make();
    close();
    open(std::move(screen));
    return {};
  } catch (const std::runtime_error& error) {
    return failure(error.what());
  }
}

void ScreenStack::uncover(const Screen& screen) {
  if (std::ranges::count(screens_, &screen, &std::unique_ptr<Screen>::get) == 0) return;
  while (&top() != &screen) close();
  question_.reset();
  helping_ = false;
}

void ScreenStack::interrupt(const Screen& screen) {
  // A message that is being written at the table goes on.
  if (&top() == &screen && question_ && question_->most_characters > 0) return;
  const std::string half_said = question_ ? question_->typed : "";
  const std::size_t before = screens_.size();
  uncover(screen);
  interrupted_ = screens_.size() < before;
  if (!half_said.empty()) input_line_ = half_said;
}

void ScreenStack::fail(const Screen& screen, const std::string& reason) {
  if (screens_.empty()) return;
  if (screens_.front().get() == &screen) throw std::runtime_error(reason);
  uncover(screen);
  if (&top() == &screen) close();
  tell(reason);
}

Screen::Farewell ScreenStack::farewell() const {
  for (const auto& screen : screens_) {
    if (auto words = screen->farewell(); !words.text.empty()) return words;
  }
  return screens_.empty() ? last_farewell_ : Screen::Farewell{};
}

std::string ScreenStack::window_title() const {
  return std::ranges::any_of(screens_, &Screen::calls) ? "Your turn - inarow" : "inarow";
}

void ScreenStack::tell(std::string message) {
  message_ = std::move(message);
  redraw();
}

void ScreenStack::confirm(std::string question, Task on_yes) {
  question_ = {std::move(question), [yes = std::move(on_yes)](const std::string&) { yes(); }};
}

void ScreenStack::read_line(std::string label, std::size_t most_characters,
                            std::function<void(const std::string&)> on_line) {
  question_ = {std::move(label), std::move(on_line), most_characters};
}

void ScreenStack::ring() const {
  if (bell_) outputs_.ring();
}

Choices ScreenStack::choices() {
  const auto toggle_bell = [this] {
    bell_ = !bell_;
    tell(bell_ ? "The bell is on: it rings when a game starts, and on your turn."
               : "The bell is off.");
  };
  Choices all = top().choices();
  if (const auto beneath = banner()) all.push_back(beneath->open);
  all += amid_typing({{action::bell, toggle_bell}, {action::help, [this] { helping_ = true; }}});
  return all;
}

std::optional<Screen::Banner> ScreenStack::banner() const {
  for (const auto& screen : screens_) {
    if (screen == screens_.back()) break;
    if (auto found = screen->banner()) return found;
  }
  return std::nullopt;
}

Size ScreenStack::least_size() const {
  const Size inner = top().least_size();
  return {inner.width, inner.height + frame_rows};
}

bool ScreenStack::fits() const {
  return size_.width >= least_size().width && size_.height >= least_size().height;
}

void ScreenStack::press(Key pressed) {
  if (screens_.empty()) return;
  redraw();
  message_.clear();
  if (std::exchange(helping_, false)) {
    // After a character, the ? may still be the start of a sentence.
    if (!is_character(pressed)) input_line_.clear();
    return;
  }
  if (question_ && (question_->most_characters > 0 || !is_character(pressed))) {
    input_line_.clear();
    return answer(pressed);
  }
  if ((pressed == key::enter || (pressed == ' ' && input_line_.empty())) &&
      std::exchange(interrupted_, false)) {
    return tell("Your own game has begun. Press that again if you mean it for this game.");
  }
  // Whoever answers Y is shown once more that it takes Enter. The letter may also be part of a
  // word.
  if (question_ && (pressed == 'y' || pressed == 'Y')) {
    if (input_line_.size() == 1) append_character(input_line_, pressed);
    return;
  }
  question_.reset();
  // Nothing is played blind.
  if (!fits()) return input_line_.clear();
  if (top().type(pressed)) return;
  const Choices all = choices();
  if (const Choice* const choice = choice_for(pressed, all)) act(*choice);
}

void ScreenStack::click(Point point) {
  if (screens_.empty()) return;
  redraw();
  message_.clear();
  if (std::exchange(helping_, false)) return;
  input_line_.clear();
  interrupted_ = false;
  // Drawn afresh, so that no target is of a screen or a row that has gone.
  picture(true).click(point);
}

void ScreenStack::act(const Choice& choice) {
  choice.run();
  if (!choice.keeps_typing) input_line_.clear();
}

void ScreenStack::answer(Key pressed) {
  const bool yes_or_no = question_->most_characters == 0;
  if (!yes_or_no && pressed != key::enter && pressed != key::escape) {
    edit(question_->typed, pressed, question_->most_characters);
    return;
  }
  const Question question = *std::exchange(question_, std::nullopt);
  if (pressed == key::enter && (yes_or_no || !trimmed(question.typed).empty())) {
    question.on_answer(question.typed);
  }
}

Canvas ScreenStack::picture(bool unicode) {
  Canvas canvas(size_, unicode);
  if (screens_.empty()) return canvas;
  Rect area{0, 0, size_.width, size_.height};
  if (!fits()) {
    canvas.paragraph(
        area,
        fmt::format("The window is too small: it is {}x{}, and this needs {}x{}.", size_.width,
                    size_.height, least_size().width, least_size().height),
        strong);
    canvas.paragraph(area, "Enlarge it, or leave with Ctrl-C and use --plain.");
    return canvas;
  }
  const Rect head = area.take_top(1);
  const std::string status = top().status();
  constexpr Style bar{.reverse = true};
  canvas.fill(head, " ", bar);
  const int indent = canvas.put({0, 0}, " inarow  ", {.bold = true, .reverse = true});
  canvas.put_left({indent, 0, head.width - indent - display_width(status) - 2, 1}, top().title(),
                  bar);
  canvas.put_right(head, status + " ", bar);

  const Rect body = area.take_top(size_.height - frame_rows);
  helping_ ? draw_help(canvas, body) : top().draw(canvas, body);

  area = {1, area.y, area.width - 2, area.height};
  if (question_) {
    canvas.on_click({0, 0, size_.width, size_.height}, [this] { question_.reset(); });
    draw_question(canvas, area);
    return canvas;
  }
  draw_notes(canvas, area.take_top(1));
  helping_ ? canvas.put_left(area, "Press any key to go back.", faint) : draw_keys(canvas, area);
  return canvas;
}

// They grow upwards from `row`, over the screen.
void ScreenStack::draw_notes(Canvas& canvas, Rect row) {
  const auto take_rows = [&](int rows) {
    row.y -= rows;
    canvas.fill({0, row.y + 1, size_.width, rows}, " ");
    return Rect{row.x, row.y + 1, row.width, rows};
  };
  if (!input_line_.empty() && !helping_) {
    const auto [label, effect] = top().prompt();
    const std::string keys = effect.empty() ? "Esc clears" : effect + ", Esc clears";
    Rect line = take_rows(1);
    canvas.put_right(line, keys, key_style);
    line.width -= display_width(keys) + 1;
    draw_input(canvas, line, label, input_line_);
  }
  if (const auto beneath = banner(); beneath && !beneath->text.empty()) {
    const std::string keys = fmt::format("{} messages", beneath->open.key_name);
    Rect line = take_rows(1);
    canvas.on_click(line, beneath->open.run);
    canvas.put_right(line, keys, key_style);
    line.width -= display_width(keys) + 2;
    canvas.put_left(line, beneath->text, {Ink::accent, true});
  }
  Rect note = take_rows(static_cast<int>(wrapped(message_, row.width).size()));
  canvas.paragraph(note, message_, strong);
}

void ScreenStack::draw_keys(Canvas& canvas, const Rect& row) {
  // The help, which comes last, is always listed, since it has the keys for which there is no room.
  const Choices all = choices();
  int room = row.width + 2 - width_of(all.back());
  int x = row.x;
  for (const Choice& choice : all) {
    if (choice.label.empty() || (&choice != &all.back() && width_of(choice) > room)) continue;
    room -= width_of(choice);
    canvas.on_click({x, row.y, width_of(choice) - 2, 1}, [this, choice] { act(choice); });
    x = canvas.put({x, row.y}, choice.key_name, key_style);
    x = canvas.put({x + 1, row.y}, choice.label) + 2;
  }
}

void ScreenStack::draw_question(Canvas& canvas, const Rect& row) {
  if (question_->most_characters == 0) {
    canvas.put({row.x, row.y}, question_->label, strong);
    canvas.put({row.x, row.y + 1}, "Enter yes", key_style);
    canvas.put({row.x + 11, row.y + 1}, "Esc no", key_style);
    canvas.on_click({row.x, row.y + 1, 9, 1}, [this] { answer(key::enter); });
    return;
  }
  draw_input(canvas, row, question_->label, question_->typed);
  canvas.put({row.x, row.y + 1}, "Enter send  Esc cancel", faint);
}

void ScreenStack::draw_help(Canvas& canvas, Rect area) {
  constexpr int column_width = 39;
  constexpr int key_width = 7;
  const Choices all = choices();
  area = area.centred({2 * column_width, area.height});
  area.take_top(1);
  canvas.paragraph(area, top().instructions());
  canvas.paragraph(area, "The mouse works too. Ctrl-C leaves at once.");
  area.take_top(1);
  const int count = static_cast<int>(all.size());
  const int rows = count <= area.height ? count : (count + 1) / 2;
  const int width = rows == count ? area.width : area.width / 2;
  for (int i = 0; i < count; ++i) {
    const Point at{area.x + i / rows * width, area.y + i % rows};
    if (at.y >= area.bottom()) continue;
    canvas.put(at, all[i].action.key_name, key_style);
    canvas.put_left({at.x + key_width, at.y, width - key_width - 1, 1}, all[i].help);
  }
}

}  // namespace inarow::client
