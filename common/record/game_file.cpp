#include "common/record/game_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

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

 protected:
  int_type underflow() override {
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

}  // namespace

bool for_each_game(const std::string& path, const Ruleset& rules,
                   const std::function<void(const ReadGame&)>& on_game,
                   const std::function<void(const ReadError&)>& on_error) {
  InputFile file(path);
  std::istream stream(&file);
  GameReader reader(stream, rules);
  bool all_good = true;
  auto read = reader.next();
  // Not an error, since nobody may have played yet; but it is also what a failed export leaves.
  if (!read) fmt::print(stderr, "{}: there are no games\n", file.name());
  for (; read; read = reader.next()) {
    if (*read) {
      on_game(read->value());
    } else {
      all_good = false;
      fmt::print(stderr, "{}:{}: {}\n", file.name(), read->error().line, read->error().message);
      on_error(read->error());
    }
  }
  return all_good;
}

}  // namespace inarow
