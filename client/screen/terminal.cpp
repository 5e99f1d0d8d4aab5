#include "client/screen/terminal.hpp"

#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "common/text/parse.hpp"

// Last, and without the macros that take names such as `move` and `erase`.
#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

namespace inarow::client {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool adopt_locale() {
  if (std::setlocale(LC_CTYPE, "") == nullptr) {
    // A locale that is named but not installed, as over ssh, still says what the terminal speaks.
    for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
      const std::string value = ascii_lower(environment(name));
      if (value.ends_with("utf-8") || value.ends_with("utf8")) std::setlocale(LC_CTYPE, "C.UTF-8");
      if (!value.empty()) break;
    }
  }
  return std::string_view(nl_langinfo(CODESET)) == "UTF-8";
}

void define_inks() {
  start_color();
  const short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
  constexpr std::array<std::pair<Ink, short>, 5> colours{{{Ink::x, COLOR_RED},
                                                          {Ink::o, COLOR_CYAN},
                                                          {Ink::good, COLOR_GREEN},
                                                          {Ink::bad, COLOR_MAGENTA},
                                                          {Ink::accent, COLOR_YELLOW}}};
  for (const auto& [ink, colour] : colours) init_pair(static_cast<short>(ink), colour, background);
}

std::optional<Key> key_of(wint_t code, bool function_key) {
  if (!function_key) {
    if (code == '\r') return key::enter;
    return code == '\b' ? key::backspace : static_cast<Key>(code);
  }
  switch (code) {
    case KEY_UP: return key::up;
    case KEY_DOWN: return key::down;
    case KEY_LEFT: return key::left;
    case KEY_RIGHT: return key::right;
    case KEY_HOME: return key::home;
    case KEY_END: return key::end;
    case KEY_PPAGE: return key::page_up;
    case KEY_NPAGE: return key::page_down;
    case KEY_ENTER: return key::enter;
    case KEY_BACKSPACE: return key::backspace;
    default: return std::nullopt;
  }
}

void read_mouse(std::vector<Terminal::Input>& inputs) {
  // Curses hands over a burst of events newest first.
  const auto burst = std::ssize(inputs);
  for (MEVENT event{}; getmouse(&event) == OK;) {
    if ((event.bstate & BUTTON1_PRESSED) != 0) inputs.emplace_back(Point{event.x, event.y});
    if ((event.bstate & BUTTON4_PRESSED) != 0) inputs.emplace_back(key::up);
    if ((event.bstate & BUTTON5_PRESSED) != 0) inputs.emplace_back(key::down);
  }
  std::reverse(inputs.begin() + burst, inputs.end());
}

}  // namespace

struct Terminal::Curses {
  SCREEN* screen = newterm(nullptr, stdout, stdin);
};

bool Terminal::capable() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return false;
  int error = 0;
  if (setupterm(nullptr, STDOUT_FILENO, &error) != OK) return false;
  const bool addressable = tigetstr("cup") != nullptr;
  del_curterm(cur_term);
  return addressable;
}

Terminal::Terminal() : unicode_(adopt_locale()), curses_(std::make_unique<Curses>()) {
  if (curses_->screen == nullptr) throw std::runtime_error("cannot use this terminal. Try --plain");
  cbreak();
  noecho();
  nodelay(stdscr, true);
  keypad(stdscr, true);
  set_escdelay(25);
  curs_set(0);
  // Curses waits for another key after an event that it was told to leave out, so it gets them all.
  mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON2_PRESSED | BUTTON2_RELEASED |
                BUTTON3_PRESSED | BUTTON3_RELEASED | BUTTON4_PRESSED | BUTTON4_RELEASED |
                BUTTON5_PRESSED | BUTTON5_RELEASED | REPORT_MOUSE_POSITION,
            nullptr);
  mouseinterval(0);
  colour_ = has_colors() && environment("NO_COLOR").empty();
  if (colour_) define_inks();
}

Terminal::~Terminal() {
  restore_title();
  endwin();
  delscreen(curses_->screen);
}

Size Terminal::size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0 &&
      is_term_resized(window.ws_row, window.ws_col)) {
    resize_term(window.ws_row, window.ws_col);
    clearok(curscr, true);
  }
  return {COLS, LINES};
}

void Terminal::show(const Canvas& canvas) {
  werase(stdscr);
  for (int y = 0; y < canvas.size().height; ++y) {
    for (int x = 0; x < canvas.size().width; ++x) {
      const auto& [text, style] = canvas.at({x, y});
      const attr_t look = (style.bold ? A_BOLD : A_NORMAL) |
                          (style.reverse ? A_REVERSE : A_NORMAL) |
                          (style.ink == Ink::faint ? A_DIM : A_NORMAL);
      const Ink ink = colour_ && style.ink != Ink::faint ? style.ink : Ink::plain;
      wattr_set(stdscr, look, static_cast<short>(ink), nullptr);
      if (!text.empty()) mvwaddstr(stdscr, y, x, text.c_str());
    }
  }
  wrefresh(stdscr);
}

void Terminal::ring() { beep(); }

void Terminal::set_title(const std::string& title) {
  // A console has no title, and would print the words.
  const std::string_view kind = environment("TERM");
  if (title == title_ || kind.starts_with("linux") || kind.starts_with("vt")) return;
  if (std::exchange(title_, title).empty()) std::fputs("\x1b[22;2t", stdout);
  std::fputs(("\x1b]2;" + title + "\x1b\\").c_str(), stdout);
  std::fflush(stdout);
}

void Terminal::restore_title() {
  if (std::exchange(title_, {}).empty()) return;
  // Emptied first, for a terminal that keeps no stack of titles.
  std::fputs("\x1b]2;\x1b\\\x1b[23;2t", stdout);
  std::fflush(stdout);
}

std::optional<std::vector<Terminal::Input>> Terminal::read() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, 0) > 0 && (input.revents & ~POLLIN) != 0) return std::nullopt;
  std::vector<Input> inputs;
  wint_t code = 0;
  for (int kind = wget_wch(stdscr, &code); kind != ERR; kind = wget_wch(stdscr, &code)) {
    constexpr wint_t control_l = 12;
    if (kind == KEY_CODE_YES && code == KEY_MOUSE) {
      read_mouse(inputs);
    } else if (code == control_l) {
      clearok(curscr, true);
    } else if (const auto pressed = key_of(code, kind == KEY_CODE_YES)) {
      inputs.emplace_back(*pressed);
    }
  }
  return inputs;
}

void Terminal::suspend() {
  restore_title();
  endwin();
  struct sigaction usual{};
  struct sigaction ours{};
  usual.sa_handler = SIG_DFL;
  sigaction(SIGTSTP, &usual, &ours);
  std::raise(SIGTSTP);
  sigaction(SIGTSTP, &ours, nullptr);
  wrefresh(stdscr);
}

}  // namespace inarow::client
