#pragma once

#include <optional>
#include <string>
#include <utility>

namespace inarow::bot {

/// The name that Moodle or Canvas gives to a file or folder in a download.
struct DownloadName {
  std::string student;
  /// The student's number, which tells two of one name apart.
  std::string id;
  /// As the student called it. Empty for a folder that holds their files.
  std::string file;
  /// `file` without the `-1` that Canvas adds to a name that it has seen before.
  std::string first_name;
  /// Greater for a later upload.
  std::pair<std::size_t, std::string> upload;

  /// `Ann Lee_101_assignsubmission_file_[FILE]`, or `leeann_[LATE_]11_21_FILE`.
  static std::optional<DownloadName> parse(const std::string& name);
};

/// The same for all of one student's files in any download, and otherwise `name` itself.
std::string student_key(const std::string& name);

/// Whether a file with such a name was entered by itself, and not as that student's.
bool is_named_after_file(const std::string& entrant, const std::string& file);

}  // namespace inarow::bot
