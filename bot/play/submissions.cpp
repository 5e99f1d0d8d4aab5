#include "bot/play/submissions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <map>

#include "bot/play/download_name.hpp"
#include "bot/play/program_search.hpp"
#include "bot/play/unpacking.hpp"
#include "common/identity/name.hpp"
#include "common/identity/secret.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

namespace fs = std::filesystem;

constexpr Unpacker::Limits download_limits{std::int64_t{8} << 30, 500'000};
constexpr Unpacker::Limits entry_limits{std::int64_t{256} << 20, 10'000};
constexpr int deepest_nesting = 3;

std::optional<DownloadName> download_name(const fs::path& path) {
  return DownloadName::parse(path.filename());
}

bool is_entry(const fs::path& path) {
  return type_of(path) != fs::file_type::regular || is_program(path) || is_archive(path) ||
         download_name(path);
}

/// What becomes one entrant.
struct HandIn {
  Paths sources;
  /// Nothing for a file or folder that goes by its own name.
  std::optional<DownloadName> download;

  std::string key() const {
    const std::string name = sources.front().filename();
    return download ? student_key(name) : name;
  }
};

/// The folder that `fill` makes of `sources`. A ladder asks for it every few seconds, for a whole
/// term. Of those made for one `owner`, the last but one stays too, since it may still be playing.
template <class Fill>
Parsed<fs::path> filled_once(const std::string& owner, const Paths& sources, Fill fill) {
  static std::map<std::string, std::deque<std::pair<fs::path, Parsed<void>>>> made;
  auto& own = made[owner];
  const fs::path folder = scratch_folder() / stamp_of(sources);
  auto found = std::ranges::find(own, folder, [](const auto& each) { return each.first; });
  if (found == own.end()) {
    std::error_code ignored;
    if (own.size() == 2) {
      remove_all(own.front().first, ignored);
      own.pop_front();
    }
    create_directory(folder);
    found = own.emplace(own.end(), folder, fill(folder));
    if (!found->second) remove_all(folder, ignored);
  }
  return found->second.map([&folder] { return fs::path(folder); });
}

/// Under the names that the student gave them. Of two with one name, the later upload counts.
Parsed<void> gather(Paths sources, const fs::path& folder, Unpacker& unpacker) {
  const auto name_of = [](const fs::path& source) {
    return download_name(source).value_or(
        DownloadName{.file = source.filename(), .first_name = source.filename()});
  };
  std::ranges::stable_sort(sources, {}, [&](const fs::path& each) { return name_of(each).upload; });
  for (const fs::path& source : sources) {
    const DownloadName name = name_of(source);
    const fs::path target = is_directory(source) ? folder : folder / name.first_name;
    if (auto copied = unpacker.copy(source, target); !copied) return copied;
    // The number in `weights-2.bin` may be the student's own.
    if (name.file == name.first_name || is_directory(source) || is_program(target) ||
        is_archive(target))
      continue;
    if (auto copied = unpacker.copy(source, folder / name.file); !copied) return copied;
  }
  return {};
}

/// Those that may hold the program. Beside a program, an archive is its data.
Paths archives_to_open(const fs::path& root) {
  Paths files = files_under(root);
  std::erase_if(files, [](const fs::path& file) { return !is_archive(file); });
  return files.empty() || !has_own_program(root) ? files : Paths{};
}

Parsed<void> assemble(const Paths& sources, const fs::path& folder) {
  Unpacker unpacker(entry_limits);
  if (auto gathered = gather(sources, folder, unpacker); !gathered) return gathered;
  for (int depth = 0;; ++depth) {
    const Paths archives = archives_to_open(folder);
    if (archives.empty()) return {};
    if (depth == deepest_nesting)
      return failure(fmt::format("it has archives within archives more than {} deep", depth));
    for (const fs::path& archive : archives) {
      // Out of the way of what it holds. Several must not overwrite each other's files.
      const fs::path moved = scratch_folder() / archive.filename();
      std::error_code gone;
      rename(archive, moved, gone);
      auto unpacked = unpacker.unpack(moved, archives.size() > 1 ? archive : archive.parent_path());
      remove(moved, gone);
      if (!unpacked) return unpacked;
    }
  }
}

/// Its files are run where they lie, if they can be.
Entrant entrant_of(const HandIn& hand_in) {
  const fs::path& first = hand_in.sources.front();
  const auto upload_of = [](const fs::path& source) {
    return download_name(source).value_or(DownloadName()).upload;
  };
  const std::string original = std::ranges::max(hand_in.sources, {}, upload_of).filename();
  Entrant entrant{
      .kind = Entrant::Kind::json, .text = original, .original = original, .home = first};
  std::error_code error;
  if (type_of(first) == fs::file_type::directory) listing_of(first, error);
  Parsed<fs::path> root = first;
  if (error) {
    root = failure("it cannot be read: " + ascii_lower(error.message()));
  } else if (type_of(first) == fs::file_type::symlink) {
    root = failure("it is a link, which could lead anywhere: put a copy in its place");
  } else if (hand_in.download || !archives_to_open(first).empty()) {
    root = filled_once(hand_in.key(), hand_in.sources,
                       [&](const fs::path& folder) { return assemble(hand_in.sources, folder); });
  }
  const auto found =
      root.and_then([&](const fs::path& path) { return find_program(path, entrant); });
  if (!found) entrant.obstacle = found.error();
  return entrant;
}

/// It depends on nothing but the file's name, so that it is the same on another day.
std::string name_for(const HandIn& hand_in, bool marked) {
  constexpr std::size_t most_digits = 10;
  const fs::path& source = hand_in.sources.front();
  const auto& download = hand_in.download;
  std::string stem = source.filename();
  if (download) {
    stem = download->student;
  } else if (is_archive(source)) {
    stem = archive_stem(source);
  } else if (type_of(source) == fs::file_type::regular &&
             (!interpreter_of(source).empty() || source.extension() == ".sh")) {
    stem = source.stem();
  }
  std::string whole = mended_name(stem, Name::max_characters + 1);
  if (!marked && !whole.empty() && count_characters(whole) <= Name::max_characters) return whole;
  const std::string mark =
      download && download->id.size() <= most_digits ? download->id : digest_of(hand_in.key(), 4);
  const std::string start = mended_name(stem, Name::max_characters - mark.size() - 1);
  return (start.empty() ? "entry" : start) + "-" + mark;
}

/// The folder that has the entries.
fs::path opened(const fs::path& download) {
  std::error_code error;
  if (!is_regular_file(download, error)) return absolute(download);
  const auto folder = filled_once("/", {canonical(download)}, [&](const fs::path& into) {
    return Unpacker(download_limits).unpack(download, into);
  });
  if (!folder) throw std::runtime_error(folder.error());
  // An archive is often made of the folder, and not of what it holds.
  Paths top = listing_of(*folder, error);
  std::erase_if(top, std::not_fn(is_entry));
  if (top.size() != 1 || download_name(top.front())) return *folder;
  const Paths inner = listing_of(top.front(), error);
  const auto is_students = [](const fs::path& path) { return download_name(path).has_value(); };
  const bool is_class =
      std::ranges::count_if(inner, is_entry) > 1 || std::ranges::any_of(inner, is_students);
  return is_class ? top.front() : *folder;
}

/// Canvas gives each upload a number of its own, so `cs_101_2024_ann` and `cs_101_2024_bo` only
/// look like its names.
bool share_an_upload(const Paths& sources) {
  std::set<std::string> uploads;
  return std::ranges::any_of(sources, [&uploads](const fs::path& source) {
    const std::string upload = download_name(source).value_or(DownloadName()).upload.second;
    return !upload.empty() && !uploads.insert(upload).second;
  });
}

std::vector<HandIn> hand_ins_of(const Paths& paths, const std::set<std::string>& apart) {
  std::map<std::string, Paths> students;
  for (const fs::path& path : paths) students[student_key(path.filename())].push_back(path);
  std::vector<HandIn> hand_ins;
  for (const fs::path& path : paths) {
    const std::string key = student_key(path.filename());
    const Paths& sources = students.at(key);
    if (apart.contains(key) || share_an_upload(sources)) {
      hand_ins.push_back({{path}});
    } else if (path == sources.front()) {
      hand_ins.push_back({sources, download_name(path)});
    }
  }
  return hand_ins;
}

}  // namespace

std::string Submissions::passed_over_text() const {
  return fmt::format(
      "Not entered, being no programs, or archives that lie beside their folders: {}",
      fmt::join(passed_over, ", "));
}

Submissions read_submissions(const fs::path& download, const fs::path& left_out,
                             const std::set<std::string>& apart) {
  const fs::path folder = opened(download);
  std::error_code error;
  const Paths paths = listing_of(folder, error);
  if (error) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", printable(download.string()),
                                         ascii_lower(error.message())));
  }
  Submissions found;
  Paths entries;
  for (const fs::path& path : paths) {
    if (!left_out.empty() && equivalent(path, left_out, error)) continue;
    const bool is_unpacked = is_archive(path) && is_directory(folder / archive_stem(path), error);
    if (is_entry(path) && !is_unpacked) {
      entries.push_back(path);
    } else {
      found.passed_over.push_back(printable(path.filename().string()));
    }
  }
  const std::vector<HandIn> hand_ins = hand_ins_of(entries, apart);
  const auto key_of = [](const HandIn& hand_in) {
    return Name::parse(name_for(hand_in, false)).value().key;
  };
  std::map<std::string, int> holders;
  for (const HandIn& hand_in : hand_ins) ++holders[key_of(hand_in)];
  for (const HandIn& hand_in : hand_ins) {
    found.entrants.push_back(entrant_of(hand_in));
    found.entrants.back().name = name_for(hand_in, holders[key_of(hand_in)] > 1);
  }
  return found;
}

Entrant read_submission(const fs::path& path) {
  const HandIn hand_in{{path}, download_name(path)};
  Entrant entrant = entrant_of(hand_in);
  entrant.name = name_for(hand_in, false);
  return entrant;
}

}  // namespace inarow::bot
