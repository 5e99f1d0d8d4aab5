#include "bot/play/sandbox_options.hpp"

#include <fmt/format.h>

#include "common/identity/home.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {

void SandboxArguments::add_to(cli::Command& command, const std::string& memory_flag) {
  command.option("--from", "PATH", "Enter each hand-in of a folder or an archive, in the sandbox",
                 from, cli::text);
  add_limits_to(command, memory_flag);
}

void SandboxArguments::add_limits_to(cli::Command& command, const std::string& memory_flag) {
  const auto sets = [this](bool value) {
    return [this, value](std::string_view /*text*/) {
      wanted = value;
      return Parsed<void>();
    };
  };
  const cli::Option yes =
      command.flag("--sandbox", "Keep programs from your files and the network", sets(true));
  command.flag("--no-sandbox", "Run hand-ins with all your rights", sets(false)).excludes(yes);
  command.option(
      memory_flag, "SIZE",
      fmt::format("For each program in the sandbox [{}M]", Sandbox{}.memory_bytes >> 20U),
      memory_bytes, parse_size);
  command
      .option("--share", "DIR", "Let programs in the sandbox read it, such as a Python environment",
              [this](std::string_view text) -> Parsed<void> {
                std::error_code error;
                shared.push_back(std::filesystem::canonical(text, error));
                if (is_directory(shared.back(), error)) return {};
                return failure(in_quotes(text) + " is not a folder");
              })
      .repeatable();
}

Parsed<void> SandboxArguments::check() const {
  if (wanted.value_or(!from.empty()) || (!memory_bytes && shared.empty())) return {};
  return failure("a limit on a program's memory, and --share, need --sandbox");
}

std::optional<Sandbox> SandboxArguments::make(const std::filesystem::path& results) const {
  if (!wanted.value_or(!from.empty())) return std::nullopt;
  Sandbox sandbox{.shared = shared, .hidden = {user_folder()}};
  if (memory_bytes) sandbox.memory_bytes = *memory_bytes;
  if (!from.empty()) sandbox.hidden.emplace_back(from);
  if (!results.empty()) sandbox.hidden.push_back(results);
  for (const std::filesystem::path& folder : shared) {
    if (!sandbox.hides(folder)) continue;
    throw std::runtime_error(
        fmt::format("--share {} would show programs their rivals' files or yours: share another "
                    "folder",
                    printable(folder.string())));
  }
  if (const auto works = sandbox.check(); !works) {
    throw std::runtime_error(fmt::format(
        "there is no sandbox here: {}. With --no-sandbox the programs run with all your rights",
        works.error()));
  }
  return sandbox;
}

}  // namespace inarow::bot
