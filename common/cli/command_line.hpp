#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "common/text/parse.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

/// A thin face on CLI11. It gives every program the same help, errors and exit statuses, and keeps
/// a header that is slow to compile in one file.
namespace inarow::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_usage = 2;

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& required();
  Option& excludes(const Option& rival);
  /// May be given several times; its reader is called for each.
  Option& repeatable();
  /// The heading that it stands under in the help.
  Option& group(const std::string& heading);

 private:
  CLI::Option* option_;
};

/// A reader for a Command, whose value, read by `parse` (text to `Parsed<T>`), goes to `target`.
template <class Target, class Parse>
auto into(Target& target, Parse parse) {
  return [&target, parse](std::string_view text) {
    return parse(text).map([&target](auto value) { target = std::move(value); });
  };
}

/// The program or one of its subcommands. Variables bound to it must live until its action has
/// run: keep them in a `shared_ptr` that the action holds.
class Command {
 public:
  /// Takes one value from the command line, or says what is wrong with it.
  using Reader = std::function<Parsed<void>(std::string_view)>;
  /// Returns the exit status. An exception becomes one line on standard error and `exit_failed`.
  using Action = std::function<int()>;

  Command(CLI::App* app, Action* chosen) : app_(app), chosen_(chosen) {}

  Command subcommand(const std::string& name, const std::string& summary,
                     const std::string& example);

  Option flag(const std::string& name, bool& target, const std::string& help);

  /// One whose reader gets `true`, or the value in `--name=VALUE`.
  Option flag(const std::string& name, const std::string& help, Reader reader);

  /// `name` is `--like-this`, or `LIKE_THIS` for a positional argument.
  Option option(const std::string& name, const std::string& placeholder, const std::string& help,
                Reader reader);

  template <class Target, class Parse>
  Option option(const std::string& name, const std::string& placeholder, const std::string& help,
                Target& target, Parse parse) {
    return option(name, placeholder, help, into(target, parse));
  }

  /// What to do when this is the command given.
  void runs(Action action);

 private:
  CLI::App* app_;
  Action* chosen_;
};

struct About {
  const char* name;
  const char* summary;
  const char* example;
};

/// All of a `main`: has `describe` add the options and subcommands, parses, and runs the command
/// that was given. Returns the exit status.
int run(const About& about, int argc, char** argv, void (*describe)(Command&)) noexcept;

/// Accepts any text.
inline Parsed<std::string> text(std::string_view value) { return std::string(value); }

/// A parser of whole numbers from `least` to `most`.
template <class Integer>
auto integer(Integer least, Integer most) {
  return [=](std::string_view value) {
    return parse_integer(value, static_cast<std::int64_t>(least), static_cast<std::int64_t>(most))
        .map([](std::int64_t number) { return static_cast<Integer>(number); });
  };
}

/// Writes a line to standard output at once. Throws when that fails, as on a closed pipe.
void print_line(std::string_view line);

/// Writes a line to standard error.
void print_error(std::string_view line);

}  // namespace inarow::cli
