#include "common/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "common/text/unicode.hpp"

namespace inarow::cli {
namespace {

/// Lays the help out in 80 columns, alike under every version of CLI11, because the manual pages
/// are made from it.
class Formatter final : public CLI::Formatter {
 public:
  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode) const override {
    std::string help = in_lines(app->get_description(), 0) + "Usage: " + name + " [OPTIONS]";
    std::string positionals;
    for (const CLI::Option* option : app->get_options(&CLI::Option::get_positional)) {
      help += " " + make_option_usage(option);
      positionals += row(option);
    }
    std::string subcommands;
    for (const CLI::App* sub : app->get_subcommands({})) {
      subcommands += row(sub->get_name(), sub->get_description());
    }
    help += (subcommands.empty() ? "\n" : " [SUBCOMMAND]\n") + section("Positionals", positionals);
    for (const std::string& group : app->get_groups()) {
      std::string rows;
      for (const CLI::Option* option : app->get_options(&CLI::Option::nonpositional)) {
        if (option->get_group() == group) rows += row(option);
      }
      if (!group.empty()) help += section(group == "OPTIONS" ? "Options" : group, rows);
    }
    return help + section("Subcommands", subcommands) + "\n" + app->get_footer() + "\n";
  }

 private:
  static constexpr int whole_width = 80;
  static constexpr int names_width = 32;

  static std::string in_lines(std::string_view text, int indent) {
    std::string all;
    for (const std::string& line : wrapped(text, whole_width - indent)) {
      all += std::string(all.empty() ? 0 : indent, ' ') + line + "\n";
    }
    return all;
  }

  static std::string section(const std::string& heading, const std::string& rows) {
    return rows.empty() ? "" : "\n" + heading + ":\n" + rows;
  }

  static std::string row(const std::string& name, std::string_view description) {
    if (description.empty()) return "  " + name + "\n";
    const bool fits = std::ssize(name) + 2 < names_width;
    return (fits ? padded("  " + name, names_width)
                 : "  " + name + "\n" + padded("", names_width)) +
           in_lines(description, names_width);
  }

  std::string row(const CLI::Option* option) const {
    return row(make_option_name(option, option->get_positional()) + make_option_opts(option),
               option->get_description());
  }
};

std::string help_command(const CLI::App& app) {
  const auto given = app.get_subcommands();
  return app.get_name() + (given.empty() ? "" : " " + given.front()->get_name()) + " --help";
}

int parse_and_run(const About& about, int argc, char** argv, void (*describe)(Command&)) {
  CLI::App app(about.summary, about.name);
  app.footer(std::string("Example:\n  ") + about.example);
  app.set_version_flag("--version", std::string(about.name) + " " INAROW_VERSION);
  app.require_subcommand(0, 1);
  app.formatter(std::make_shared<Formatter>());
  Command::Action chosen;
  Command program(&app, &chosen);
  describe(program);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    print_error(app.get_name() + ": " + printable(without_secrets(error.what())) + "\nTry '" +
                help_command(app) + "'.");
    return exit_usage;
  }
  if (chosen) return chosen();
  print_error(app.help());
  return exit_usage;
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::excludes(const Option& rival) {
  option_->excludes(rival.option_);
  return *this;
}

Option& Option::repeatable() {
  if (option_->get_positional()) option_->expected(1, -1)->allow_extra_args();
  option_->take_all();
  return *this;
}

Option& Option::group(const std::string& heading) {
  option_->group(heading);
  return *this;
}

Command Command::subcommand(const std::string& name, const std::string& summary,
                            const std::string& example) {
  return {app_->add_subcommand(name, summary)->footer("Example:\n  " + example), chosen_};
}

Option Command::flag(const std::string& name, bool& target, const std::string& help) {
  return Option(app_->add_flag_callback(name, [&target] { target = true; }, help));
}

Option Command::flag(const std::string& name, const std::string& help, Reader reader) {
  CLI::Option* const option = app_->add_flag(name, help);
  option->each([name, reader = std::move(reader)](const std::string& value) {
    if (const auto read = reader(value); !read) throw CLI::ValidationError(read.error());
  });
  return Option(option);
}

Option Command::option(const std::string& name, const std::string& placeholder,
                       const std::string& help, Reader reader) {
  CLI::callback_t read_all = [name, reader = std::move(reader)](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (const auto read = reader(value); !read) throw CLI::ValidationError(name, read.error());
    }
    return true;
  };
  return Option(app_->add_option(name, std::move(read_all), help)->type_name(placeholder));
}

void Command::runs(Action action) {
  // A subcommand's callback runs before its parent's, so the first one is the most specific.
  app_->callback([chosen = chosen_, action = std::move(action)] {
    if (!*chosen) *chosen = action;
  });
}

int run(const About& about, int argc, char** argv, void (*describe)(Command&)) noexcept {
  // A closed socket or pipe is then an error from write(), handled where it happens.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return parse_and_run(about, argc, argv, describe);
  } catch (const std::system_error& error) {
    // The reader of our output has had enough, as `head` does: there is nothing to report.
    if (error.code() != std::errc::broken_pipe) {
      std::fprintf(stderr, "%s: %s\n", about.name, error.what());
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", about.name, error.what());
  }
  return exit_failed;
}

void print_line(std::string_view line) {
  const std::string whole = std::string(line) + '\n';
  if (std::fwrite(whole.data(), 1, whole.size(), stdout) != whole.size() ||
      std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_error(std::string_view line) {
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

}  // namespace inarow::cli
