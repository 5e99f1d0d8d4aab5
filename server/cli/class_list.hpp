#pragma once

#include <filesystem>
#include <string>

namespace inarow::server {

/// Has the server that runs in `folder` register a name for each line of the file `list`, and
/// prints their tokens as CSV, and if asked a sign-in link for each. Returns whether all were new.
/// For a bad file it throws, and adds none.
bool add_class(const std::filesystem::path& folder, const std::string& list, bool with_links);

}  // namespace inarow::server
