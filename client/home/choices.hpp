#pragma once

#include <string>
#include <string_view>

#include "bot/coach/course.hpp"

/// Small things that the client remembers for next time. One that cannot be written or read back is
/// simply forgotten.
namespace inarow::client {

/// Empty if there is none.
std::string recall(std::string_view key);
void remember(std::string_view key, std::string_view value);

/// The drills, from the first that the user has not been through.
Course course_so_far();
/// `course` is solved or skipped. After its last drill it starts anew.
void remember_progress(const Course& course);

}  // namespace inarow::client
