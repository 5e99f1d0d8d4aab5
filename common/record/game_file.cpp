#include "common/record/game_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// A file or standard input. The standard streams would take a failed read for the end of the file.
class InputFile : public std::streambuf {
 public:
  explicit InputFile(const std::string& path)
      : owned_(!path.empty() && path != "-"), name_(owned_ ? printable(path) : "stdin") {
    if (owned_) descriptor_ = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0) throw_error();
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() override {
    if (owned_) ::close(descriptor_);
  }

  const std::string& name() const { return name_; }

  /// Called when the writer of a pipe, or a person, has nothing more to say for now.
  std::function<void()> on_waiting = [] {};

 protected:
  int_type underflow() override {
    constexpr int patience_ms = 100;
    if (pollfd input{descriptor_, POLLIN, 0}; ::poll(&input, 1, patience_ms) == 0) on_waiting();
    ssize_t count = 0;
    while ((count = ::read(descriptor_, buffer_.data(), buffer_.size())) < 0) {
      if (errno != EINTR) throw_error();
    }
    setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_.front());
  }

 private:
  [[noreturn]] void throw_error() const {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot read " + name_);
  }

  bool owned_;
  std::string name_;
  int descriptor_ = STDIN_FILENO;
  std::array<char, 16384> buffer_{};
};

/// Holds refusals back while nothing in the file has looked like a game, so that a file of an
/// unknown kind gets one refusal and not one for each line.
class Refusals {
 public:
  Refusals(const std::string& file, const std::function<void(const ReadError&)>& on_error)
      : file_(file), on_error_(on_error) {}

  void add(const ReadError& error) {
    if (!any_) in_doubt_ = in_doubt_ && error.is_foreign;
    any_ = true;
    if (!in_doubt_) return report(error);
    // Beyond this, only their number is kept, which is what keeps answers in step with games.
    constexpr std::size_t most_held = 1000;
    held_.size() < most_held ? held_.push_back(error) : void(++more_held_);
  }

  /// The file is one of games after all, or whoever writes it is waiting for answers.
  void release() {
    in_doubt_ = false;
    for (const ReadError& error : std::exchange(held_, {})) report(error);
    if (more_held_ > 0) fmt::print(stderr, "{}: {} more lines are no games\n", file_, more_held_);
    for (; more_held_ > 0; --more_held_) on_error_({});
  }

  void finish() {
    if (held_.size() < 2) return release();
    report({held_.front().line,
            fmt::format("this is no kind of game file that inarow reads ({}). It reads move lists, "
                        "its own records, SGF, PlayOK's text, .psq, .rec, .sav, .lib, .rif and "
                        "Kaggle's episodes",
                        held_.front().message)});
  }

  bool any() const { return any_; }

 private:
  void report(const ReadError& error) const {
    fmt::print(stderr, "{}:{}: {}\n", file_, error.line, error.message);
    on_error_(error);
  }

  const std::string& file_;
  const std::function<void(const ReadError&)>& on_error_;
  std::vector<ReadError> held_;
  std::int64_t more_held_ = 0;
  bool in_doubt_ = true;
  bool any_ = false;
};

}  // namespace

bool for_each_game(const std::string& path, const Ruleset& rules,
                   const std::function<void(const ReadGame&)>& on_game,
                   const std::function<void(const ReadError&)>& on_error,
                   const std::string& encoding) {
  InputFile file(path);
  Refusals refusals(file.name(), on_error);
  file.on_waiting = [&refusals] {
    if (refusals.any()) refusals.release();
  };
  std::istream stream(&file);
  GameReader reader(stream, rules, std::filesystem::path(path).extension().string(), encoding);
  auto read = reader.next();
  // Not an error, since nobody may have played yet; but it is also what a failed export leaves.
  if (!read) fmt::print(stderr, "{}: there are no games\n", file.name());
  for (; read; read = reader.next()) {
    if (*read) {
      refusals.release();
      on_game(read->value());
    } else {
      refusals.add(read->error());
    }
  }
  refusals.finish();
  return !refusals.any();
}

}  // namespace inarow
