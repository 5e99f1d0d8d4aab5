#include "client/home/choices.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>
#include <tuple>

#include "common/identity/home.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

std::filesystem::path choice_path(std::string_view key) {
  return user_folder() / "choices" / file_name_for(key);
}

}  // namespace

std::string recall(std::string_view key) {
  constexpr std::size_t longest = 200;
  std::ifstream file(choice_path(key));
  std::string line;
  std::getline(file, line);
  return printable(trimmed(line), longest);
}

void remember(std::string_view key, std::string_view value) {
  if (recall(key) != value)
    std::ignore = publish_file(choice_path(key), fmt::format("{}\n", value), Existing::replace);
}

Course course_so_far() {
  int index = 0;
  int unaided = 0;
  std::istringstream(recall("drills")) >> index >> unaided;
  const bool possible = unaided >= 0 && unaided <= index && index < Course::size();
  return possible ? Course(index, unaided) : Course();
}

void remember_progress(const Course& course) {
  remember("drills", fmt::format("{} {}", course.index() + 1, course.unaided()));
}

}  // namespace inarow::client
