#include "bot/play/download_name.hpp"

#include <regex>

#include "common/identity/secret.hpp"

namespace inarow::bot {

std::optional<DownloadName> DownloadName::parse(const std::string& name) {
  static const std::regex moodle(R"((.*)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?)");
  static const std::regex canvas(
      R"(([^_ ]*)_(?:LATE_|late_)?(\d+)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html)))");
  static const std::regex repeated(R"((.+)-\d{1,3}((?:\.\w+)*))");
  // A student chooses the end of the name, and must not choose a path with it.
  const auto plain = [](const std::string& file) {
    return file == "." || file == ".." ? "_" : file;
  };
  std::smatch parts;
  const bool is_moodles = std::regex_match(name, parts, moodle);
  if (is_moodles) return DownloadName{parts[1], parts[2], plain(parts[3]), plain(parts[3])};
  if (!std::regex_match(name, parts, canvas)) return std::nullopt;
  const std::string file = plain(parts.str(4) + parts.str(5));
  std::smatch pieces;
  const bool is_repeat = std::regex_match(file, pieces, repeated);
  return DownloadName{parts[1],
                      parts[2],
                      file,
                      is_repeat ? plain(pieces.str(1) + pieces.str(2)) : file,
                      {parts.str(3).size(), parts[3]}};
}

std::string student_key(const std::string& name) {
  const auto parsed = DownloadName::parse(name);
  return parsed ? parsed->student + "/" + parsed->id : name;
}

bool is_named_after_file(const std::string& entrant, const std::string& file) {
  const auto parsed = DownloadName::parse(file);
  return parsed && (entrant.find("_" + parsed->id + "_") != std::string::npos ||
                    entrant.ends_with(digest_of(file, 4)));
}

}  // namespace inarow::bot
