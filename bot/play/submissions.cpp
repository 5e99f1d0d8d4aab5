#include "bot/play/submissions.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <map>

#include "common/identity/name.hpp"
#include "common/identity/secret.hpp"
#include "common/process/command.hpp"
#include "common/record/text_input.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

namespace fs = std::filesystem;

constexpr const char* run_file = "run.txt";

void run_program(const fs::path& file, Entrant& entrant) {
  const std::string name = file.filename().string();
  entrant.command = interpreter_of(file);
  entrant.command.push_back("./" + name);
  if (name.starts_with("pbrain-")) entrant.kind = Entrant::Kind::gomocup;
}

Parsed<void> run_as_told(const fs::path& file, Entrant& entrant) {
  std::ifstream stream(file, std::ios::binary);
  TextInput input(stream);
  if (!input.skip_to_content()) return failure(fmt::format("its {} has no command", run_file));
  const std::string line(trimmed(input.rest()));
  input.skip_rest();
  if (input.skip_to_content())
    return failure(fmt::format("its {} has more than one line", run_file));
  const bool has_protocol = line.starts_with("json:") || line.starts_with("gomocup:");
  const auto told = parse_entrant(has_protocol ? line : "json:" + line);
  if (!told) return failure(fmt::format("its {}: {}", run_file, told.error()));
  entrant.kind = told->kind;
  entrant.command = told->command;
  return {};
}

Parsed<void> run_folder(const fs::path& folder, Entrant& entrant) {
  std::error_code error;
  std::vector<fs::path> programs = listing_of(folder, error);
  if (error) return failure("it cannot be read: " + ascii_lower(error.message()));
  // An archive often unpacks into a folder of its own.
  if (programs.size() == 1 && type_of(programs.front()) == fs::file_type::directory) {
    return run_folder(programs.front(), entrant);
  }
  entrant.home = folder;
  for (const fs::path& file : programs) {
    if (ascii_lower(file.filename().string()) == run_file &&
        type_of(file) == fs::file_type::regular)
      return run_as_told(file, entrant);
  }
  std::erase_if(programs, [](const fs::path& file) { return !is_program(file); });
  for (const std::string_view stem : {"run", "main", "bot", "index"}) {
    const auto is_other = [=](const fs::path& file) {
      return ascii_lower(file.stem().string()) != stem;
    };
    if (!std::ranges::all_of(programs, is_other)) std::erase_if(programs, is_other);
  }
  if (programs.size() != 1) {
    return failure(fmt::format(
        "it has {}: call the program main.py, main.js or main.jar, or put its command in {}",
        programs.empty() ? "no program" : fmt::format("{} programs", programs.size()), run_file));
  }
  run_program(programs.front(), entrant);
  return {};
}

/// It depends on nothing but the file's name, so that it is the same on another day.
std::string name_for(const Entrant& entrant, bool marked) {
  constexpr std::size_t mark_characters = 4;
  const fs::path file = entrant.original;
  const bool has_suffix = type_of(entrant.home) == fs::file_type::regular &&
                          (!interpreter_of(file).empty() || file.extension() == ".sh");
  const std::string stem = (has_suffix ? file.stem() : file).string();
  std::string whole = mended_name(stem, Name::max_characters + 1);
  if (!marked && !whole.empty() && count_characters(whole) <= Name::max_characters) return whole;
  const std::string start = mended_name(stem, Name::max_characters - mark_characters - 1);
  return (start.empty() ? "entry" : start) + "-" + digest_of(entrant.original, mark_characters);
}

void name_all(std::vector<Entrant>& entrants) {
  const auto key_of = [](const Entrant& entrant) { return Name::parse(entrant.name).value().key; };
  std::map<std::string, int> holders;
  for (Entrant& entrant : entrants) {
    entrant.name = name_for(entrant, false);
    ++holders[key_of(entrant)];
  }
  for (Entrant& entrant : entrants) {
    if (holders[key_of(entrant)] > 1) entrant.name = name_for(entrant, true);
  }
}

}  // namespace

Submissions read_submissions(const fs::path& folder, const fs::path& left_out) {
  std::error_code error;
  const std::vector<fs::path> paths = listing_of(absolute(folder), error);
  if (error) {
    throw std::runtime_error(fmt::format("cannot read the folder {}: {}",
                                         printable(folder.string()), ascii_lower(error.message())));
  }
  Submissions found;
  for (const fs::path& path : paths) {
    if (!left_out.empty() && equivalent(path, left_out, error)) continue;
    const std::string original = path.filename().string();
    Entrant entrant{
        .kind = Entrant::Kind::json, .text = original, .original = original, .home = path};
    if (type_of(path) == fs::file_type::directory) {
      if (const auto runs = run_folder(path, entrant); !runs) entrant.obstacle = runs.error();
    } else if (type_of(path) == fs::file_type::symlink) {
      entrant.obstacle = "it is a link, which could lead anywhere: put a copy in its place";
    } else if (is_program(path)) {
      run_program(path, entrant);
    } else {
      found.passed_over.push_back(printable(original));
      continue;
    }
    found.entrants.push_back(std::move(entrant));
  }
  name_all(found.entrants);
  return found;
}

}  // namespace inarow::bot
