#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "bot/play/entrant_files.hpp"

namespace inarow::bot {

struct Submissions {
  /// In the order of their files' names. Each has a name of its own.
  std::vector<Entrant> entrants;
  /// The files that are nobody's entry.
  std::vector<std::string> passed_over;

  /// A sentence on those.
  std::string passed_over_text() const;
};

/// Makes an entrant of each student in `download`, which is a folder or an archive, and of each
/// other program, archive and subfolder in it but `left_out`. One that gives no way to run it has
/// an `obstacle`. Throws if `download` cannot be read. Archives are unpacked into
/// `scratch_folder`, and again only when they change. The files whose `student_key` is in `apart`
/// are entered one by one.
Submissions read_submissions(const std::filesystem::path& download,
                             const std::filesystem::path& left_out = {},
                             const std::set<std::string>& apart = {});

/// The same for one student's file, folder or archive.
Entrant read_submission(const std::filesystem::path& path);

}  // namespace inarow::bot
