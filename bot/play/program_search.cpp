#include "bot/play/program_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <sstream>

#include "common/record/text_input.hpp"
#include "common/text/unicode.hpp"

namespace inarow::embedded {
std::string_view shim_file(std::string_view name);
}

namespace inarow::bot {
namespace {

namespace fs = std::filesystem;

constexpr const char* run_file = "run.txt";

bool is_run_file(const fs::path& file) { return ascii_lower(file.filename().string()) == run_file; }

bool is_python(const fs::path& file) { return interpreter_of(file) == Words{"python3"}; }

/// A test, or somebody else's library.
bool is_accessory(const fs::path& path) {
  return std::ranges::any_of(path, [](const fs::path& part) {
    const std::string stem = ascii_lower(part.stem().string());
    return stem.starts_with("test_") || stem == "test" || stem == "tests" || stem == "setup" ||
           stem == "__init__" || stem == "node_modules" || stem == "venv" || stem == "env";
  });
}

/// What the lines of a Python file show, without running it.
struct PythonOutline {
  std::set<std::string> imports;
  bool speaks_protocol = false;
  bool has_function = false;
  bool takes_observation = false;
  bool only_defines = true;
  bool has_main_block = false;

  explicit PythonOutline(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    TextInput input(stream);
    // A line that is too long holds weights.
    for (; input.skip_to_content() || input.take_refusal(); input.skip_rest())
      read(input.rest(), input.indent() == 0);
  }

  /// Likewise, but the protocol may be left to a module beside it.
  static PythonOutline with_imports(const fs::path& file) {
    PythonOutline outline(file);
    for (const std::string& module : outline.imports) {
      const fs::path sibling = file.parent_path() / fs::path(module + ".py").filename();
      outline.speaks_protocol |= is_program(sibling) && PythonOutline(sibling).speaks_protocol;
    }
    return outline;
  }

  bool is_kaggles() const {
    return !speaks_protocol && has_function && (takes_observation || only_defines);
  }

 private:
  void read(std::string_view line, bool outermost) {
    const auto has = [line](std::string_view text) { return line.find(text) != line.npos; };
    const bool is_prose = in_long_text_;
    for (const std::string_view quotes : {R"(""")", "'''"}) {
      if (has(quotes) && line.find(quotes) == line.rfind(quotes)) in_long_text_ = !in_long_text_;
    }
    if (is_prose) return;
    std::string word;
    std::string module;
    std::istringstream(std::string(line)) >> word >> module;
    const bool is_import = word == "import" || word == "from";
    if (is_import) imports.insert(module.substr(0, module.find_first_of(".,")));
    speaks_protocol = speaks_protocol || has("sys.stdin") ||
                      (has("print") && (has("\"ready") || has("'ready"))) ||
                      (imports.contains("inarow") && has("serve"));
    if (!outermost || word.empty() || !is_letter(word.front())) return;
    has_main_block = has_main_block || (word == "if" && has("__main__"));
    has_function = has_function || (word == "def" && (has(")") || has(",")));
    takes_observation = takes_observation || (word == "def" && has("(obs"));
    const bool assigns = line.find('=') < line.find('(') && !has("==");
    only_defines = only_defines && (is_import || assigns || word == "def" || word == "class");
  }

  bool in_long_text_ = false;
};

/// Keeps those that pass, unless none does.
template <class Test>
void prefer(Paths& files, Test passes) {
  if (std::ranges::any_of(files, passes))
    std::erase_if(files, [&](const fs::path& file) { return !passes(file); });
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

std::string names_of(const Paths& files, const fs::path& root) {
  constexpr std::size_t most = 8;
  Words names;
  for (const fs::path& file : files) {
    names.push_back(
        names.size() < most
            ? printable((file == root ? file.filename() : file.lexically_relative(root)).string())
            : "...");
    if (names.size() > most) break;
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

constexpr std::array<std::string_view, 5> usual_stems{"run", "main", "bot", "index", "submission"};

Paths programs_in(const fs::path& root) {
  Paths files = files_under(root);
  std::erase_if(files,
                [](const fs::path& file) { return !is_run_file(file) && !is_program(file); });
  return files;
}

/// Leaves out scripts for training, plots and the like, if another one shows that it plays.
void prefer_python_players(Paths& files) {
  std::set<fs::path> players;
  for (const fs::path& file : files) {
    if (!is_python(file)) continue;
    const auto outline = PythonOutline::with_imports(file);
    if (outline.speaks_protocol || outline.takes_observation) players.insert(file);
  }
  if (players.empty()) return;
  prefer(files, [&players](const fs::path& file) {
    return !is_python(file) || players.contains(file) ||
           std::ranges::count(usual_stems, ascii_lower(file.stem().string())) > 0;
  });
}

/// One that others import, and that cannot be run as well, is a part of them.
void prefer_unimported(Paths& files) {
  std::set<std::string> imported;
  for (const fs::path& file : files) {
    if (is_python(file)) imported.merge(PythonOutline(file).imports);
  }
  prefer(files, [&imported](const fs::path& file) {
    return !imported.contains(file.stem()) || PythonOutline(file).has_main_block;
  });
}

Paths candidates_in(const fs::path& root) {
  Paths files = programs_in(root);
  prefer(files, [&](const fs::path& file) { return !is_accessory(file.lexically_relative(root)); });
  if (files.size() < 2) return files;
  prefer_python_players(files);
  // One that lies above all the others has them as its parts.
  prefer(files, [all = files](const fs::path& file) {
    const std::string folder = file.parent_path() / "";
    return all.front().native().starts_with(folder) && all.back().native().starts_with(folder);
  });
  prefer(files, is_run_file);
  for (const std::string_view stem : usual_stems)
    prefer(files, [=](const fs::path& file) { return ascii_lower(file.stem().string()) == stem; });
  prefer_unimported(files);
  return files;
}

}  // namespace

bool has_own_program(const fs::path& root) {
  return std::ranges::any_of(programs_in(root), [&root](const fs::path& file) {
    return !is_accessory(file.lexically_relative(root));
  });
}

Parsed<void> find_program(const fs::path& root, Entrant& entrant) {
  const Paths files = candidates_in(root);
  if (files.size() != 1) {
    const std::string names = names_of(files.empty() ? files_under(root) : files, root);
    if (files.empty() && names.find(".ipynb") != std::string::npos)
      return failure("a notebook cannot be run: save the agent's code as a .py file");
    return failure(fmt::format(
        "it has {} ({}): call the program main.py, main.js or main.jar, or put its command in {}",
        files.empty() ? "no program among its files" : fmt::format("{} programs", files.size()),
        names.empty() ? "none" : names, run_file));
  }
  const fs::path& file = files.front();
  entrant.home = file == root ? root : file.parent_path();
  if (is_run_file(file)) return run_as_told(file, entrant);
  const std::string name = file.filename();
  entrant.command = interpreter_of(file);
  if (name.starts_with("pbrain-")) {
    entrant.kind = Entrant::Kind::gomocup;
  } else if (is_python(file) && PythonOutline::with_imports(file).is_kaggles()) {
    entrant.is_kaggle_agent = true;
    entrant.command.insert(entrant.command.end(),
                           {"-c", std::string(embedded::shim_file("_kaggle.py"))});
  }
  entrant.command.push_back("./" + name);
  return {};
}

std::string command_text(const Entrant& entrant) {
  return printable(entrant.is_kaggle_agent ? entrant.command.back() + ", as a Kaggle agent"
                                           : fmt::format("{}", fmt::join(entrant.command, " ")));
}

}  // namespace inarow::bot
