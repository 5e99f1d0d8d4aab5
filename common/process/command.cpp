#include "common/process/command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace inarow {
namespace {

namespace fs = std::filesystem;

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_executable(const std::string& path) {
  return is_file(path) && access(path.c_str(), X_OK) == 0;
}

bool has_slash(const std::string& word) { return word.find('/') != std::string::npos; }

// Links stay as they are: a virtual environment's Python is one, and goes by its own place.
std::string from_root(const std::string& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  return error ? path : whole.string();
}

Parsed<Words> split_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && trimmed(text.substr(i, 1)).empty()) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const char following = i + 1 < text.size() ? text[i + 1] : '\0';
    if (c == '\\' && (quote == 0 || (quote == '"' && (following == '"' || following == '\\')))) {
      if (++i == text.size()) return failure("the command ends in a backslash");
      words.back() += following;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) return failure(fmt::format("the command has a {} that is not closed", quote));
  if (words.empty() || words.front().empty()) return failure("the command is empty");
  return words;
}

/// The system's own errors for these name neither the line nor the cause.
Parsed<void> check_first_line(const std::string& path) {
  const std::string line = head_of(path);
  const std::size_t start = line.find("#!");
  if (start == 0 && line.find('\r') != std::string::npos) {
    return failure("its #! line ends in a CR: save it with Unix line endings");
  }
  if (line.starts_with("\xEF\xBB\xBF#!") || line.starts_with("\xFF\xFE#")) {
    return failure("a byte-order mark comes before its #!: save it as UTF-8 without one");
  }
  if (start > 0 && start < 8) return failure("its #! is not the very first thing in the file");
  return {};
}

}  // namespace

std::optional<std::string> find_on_path(const std::string& name, const std::string& folders) {
  std::istringstream list(folders);
  for (std::string folder; std::getline(list, folder, ':');) {
    std::string path = (fs::path(folder) / name).string();
    if (is_executable(path)) return path;
  }
  return std::nullopt;
}

std::string head_of(const fs::path& file) {
  std::string line(256, '\0');
  std::ifstream stream(file, std::ios::binary);
  line.resize(stream.read(line.data(), std::ssize(line)).gcount());
  return line.substr(0, line.find('\n', line.find("#!")));
}

Parsed<Words> split_command(std::string_view text) {
  const std::string whole(trimmed(text));
  auto words = split_words(whole);
  if (words == Words{whole} || !is_executable(whole)) return words;
  return Words{has_slash(whole) ? whole : "./" + whole};
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view("/._-").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

bool is_installed(const fs::path& program) {
  std::error_code absent;
  const fs::path folder = program.parent_path();
  return folder.empty() || (folder.filename() == "bin" && exists(folder / "../lib", absent) &&
                            (program.is_absolute() || is_symlink(program, absent)));
}

std::size_t program_word(const Words& command) {
  const auto is_brain = [](const fs::path& word) {
    return word.filename().string().starts_with("pbrain-") && is_file(word);
  };
  const auto is_script = [](const fs::path& word) {
    constexpr std::array data{".log", ".txt", ".json", ".jsonl", ".csv"};
    return is_file(word) && std::ranges::count(data, word.extension().string()) == 0;
  };
  auto word = std::ranges::find_if(command, is_brain);
  // An installed program that is given a script is its interpreter.
  if (word == command.end() && is_installed(command.front()))
    word = std::find_if(command.begin() + 1, command.end(), is_script);
  return word == command.end() ? 0 : static_cast<std::size_t>(word - command.begin());
}

Parsed<Launch> locate(const Words& command) {
  const std::string& name = command.front();
  const char* const folders = std::getenv("PATH");
  const auto path =
      has_slash(name) ? name : find_on_path(name, folders != nullptr ? folders : "/usr/bin:/bin");
  if (!path && is_file(name)) return failure(fmt::format("it is not on PATH: write ./{}", name));
  if (!path) return failure("there is no such program on PATH");
  if (!is_file(*path)) return failure("there is no such file");
  if (!is_executable(*path)) return failure("it is not executable: run chmod +x on it");
  if (const auto sound = check_first_line(*path); !sound) return failure(sound.error());
  Launch launch{from_root(*path), command};
  if (has_slash(name)) launch.arguments.front() = launch.path;
  return launch;
}

Parsed<Launch> locate_in(const fs::path& home, Words command) {
  std::error_code ignored;
  const fs::path folder = is_directory(home, ignored) ? home : home.parent_path();
  if (has_slash(command.front())) command.front() = folder / command.front();
  // Python would take a neighbour called random.py for its own library's.
  if (folder != home && command.front() == "python3" && locate(command))
    command.insert(command.begin(), {"env", "PYTHONSAFEPATH=1"});
  return locate(command).map([&folder](Launch launch) {
    launch.folder = folder;
    return launch;
  });
}

Parsed<Launch> locate_in_own_folder(const Words& command) {
  return locate(command).map([&command](Launch launch) {
    for (auto word = launch.arguments.begin() + 1; word != launch.arguments.end(); ++word) {
      if (is_file(*word)) *word = from_root(*word);
    }
    const std::size_t program = program_word(command);
    launch.folder = fs::path(program == 0 ? launch.path : launch.arguments[program]).parent_path();
    return launch;
  });
}

}  // namespace inarow
