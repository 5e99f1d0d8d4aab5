#include "tests/client/pseudo_terminal.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>
#include <vterm.h>

#include <array>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace inarow::test {
namespace {

constexpr int patience_ms = 60'000;

VTermRect whole(const VTerm* emulator) {
  VTermRect all{};
  vterm_get_size(emulator, &all.end_row, &all.end_col);
  return all;
}

}  // namespace

PseudoTerminal::PseudoTerminal(const std::string& home, std::vector<std::string> arguments,
                               std::vector<std::string> environment)
    : emulator_(vterm_new(24, 80)) {
  start_emulator();
  environment.insert(environment.begin(), {"INAROW_HOME=" + home, "TERM=xterm", "LC_ALL=C.UTF-8",
                                           "NO_COLOR=", "USER=ann"});
  arguments.insert(arguments.begin(), INAROW);
  const winsize size{24, 80};
  int slave = -1;
  if (openpty(&master_, &slave, nullptr, nullptr, &size) != 0) throw std::runtime_error("no pty");
  tcgetattr(slave, &original_);
  child_ = fork();
  if (child_ < 0) throw std::runtime_error("cannot fork");
  if (child_ == 0) {
    close(master_);
    login_tty(slave);
    unsetenv("LINES");
    unsetenv("COLUMNS");
    for (std::string& setting : environment) putenv(setting.data());
    std::vector<char*> argv(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
    execv(INAROW, argv.data());
    _exit(127);
  }
  close(slave);
}

PseudoTerminal::~PseudoTerminal() {
  if (child_ > 0) {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  close(master_);
  vterm_free(emulator_);
}

void PseudoTerminal::start_emulator() {
  static const VTermScreenCallbacks callbacks{
      .settermprop = [](VTermProp property, VTermValue* value, void* user) {
        auto& self = *static_cast<PseudoTerminal*>(user);
        if (property == VTERM_PROP_CURSORVISIBLE) self.cursor_shown_ = value->boolean != 0;
        if (property == VTERM_PROP_MOUSE) self.mouse_taken_ = value->number != 0;
        if (property == VTERM_PROP_ALTSCREEN) {
          self.alternate_ = value->boolean != 0;
          self.takeovers_ += self.alternate_ ? 1 : 0;
        }
        return 1;
      }};
  vterm_set_utf8(emulator_, 1);
  vterm_output_set_callback(
      emulator_,
      [](const char* bytes, std::size_t size, void* user) {
        static_cast<PseudoTerminal*>(user)->type({bytes, size});
      },
      this);
  VTermScreen* const display = vterm_obtain_screen(emulator_);
  vterm_screen_set_callbacks(display, &callbacks, this);
  vterm_screen_enable_altscreen(display, 1);
  vterm_screen_reset(display, 1);
}

PseudoTerminal& PseudoTerminal::type(std::string_view bytes) {
  if (write(master_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    throw std::runtime_error("cannot type");
  }
  return *this;
}

PseudoTerminal& PseudoTerminal::press_up() {
  vterm_keyboard_key(emulator_, VTERM_KEY_UP, VTERM_MOD_NONE);
  return *this;
}

PseudoTerminal& PseudoTerminal::click(int x, int y) {
  vterm_mouse_move(emulator_, y, x, VTERM_MOD_NONE);
  for (const bool down : {true, false}) vterm_mouse_button(emulator_, 1, down, VTERM_MOD_NONE);
  return *this;
}

PseudoTerminal& PseudoTerminal::resize(int width, int height) {
  vterm_set_size(emulator_, height, width);
  const winsize size{static_cast<unsigned short>(height), static_cast<unsigned short>(width)};
  ioctl(master_, TIOCSWINSZ, &size);
  return *this;
}

void PseudoTerminal::signal(int number) const { kill(child_, number); }

PseudoTerminal& PseudoTerminal::await(std::string_view text) {
  await(std::string(text), [&] { return screen().find(text) != std::string::npos; });
  return *this;
}

void PseudoTerminal::await(const std::string& what, const std::function<bool()>& done) {
  // For the whole wait, since a screen with a clock on it is never silent for long.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{patience_ms};
  while (!done()) {
    pollfd waited{master_, POLLIN, 0};
    if (closed_ || std::chrono::steady_clock::now() > deadline ||
        poll(&waited, 1, patience_ms) != 1) {
      throw std::runtime_error("waited in vain for: " + what + "\n" + screen());
    }
    std::array<char, 16384> buffer{};
    const ssize_t size = read(master_, buffer.data(), buffer.size());
    closed_ = size <= 0;
    if (closed_) continue;
    output_.append(buffer.data(), size);
    // The emulator cannot take a character in two parts.
    std::size_t end = output_.size();
    while (end > shown_ && (output_[end - 1] & 0x80) != 0) --end;
    vterm_input_write(emulator_, output_.data() + shown_, end - shown_);
    shown_ = end;
  }
}

int PseudoTerminal::finish() {
  await("the program's end", [this] { return closed_; });
  int status = 0;
  waitpid(std::exchange(child_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string PseudoTerminal::screen() const {
  std::string text(1 << 16, '\0');
  text.resize(vterm_screen_get_text(vterm_obtain_screen(emulator_), text.data(), text.size(),
                                    whole(emulator_)));
  return text;
}

std::string PseudoTerminal::title() const {
  constexpr std::string_view set = "\x1b]2;";
  const std::size_t start = output_.rfind(set);
  if (start == std::string::npos) return {};
  const std::string rest = output_.substr(start + set.size());
  return rest.substr(0, rest.find('\x1b'));
}

bool PseudoTerminal::coloured() const {
  const VTermRect all = whole(emulator_);
  for (int row = 0; row < all.end_row; ++row) {
    for (int col = 0; col < all.end_col; ++col) {
      VTermScreenCell cell{};
      vterm_screen_get_cell(vterm_obtain_screen(emulator_), {row, col}, &cell);
      if (!VTERM_COLOR_IS_DEFAULT_FG(&cell.fg)) return true;
    }
  }
  return false;
}

bool PseudoTerminal::restored() const {
  termios now{};
  return tcgetattr(master_, &now) == 0 && now.c_lflag == original_.c_lflag &&
         now.c_iflag == original_.c_iflag && now.c_oflag == original_.c_oflag && !alternate_ &&
         cursor_shown_ && !mouse_taken_;
}

}  // namespace inarow::test
