#include "common/identity/known_server.hpp"

#include <tuple>

#include "common/identity/home.hpp"
#include "common/text/parse.hpp"

namespace inarow {

KnownServer::KnownServer(const std::filesystem::path& home, std::string_view endpoint)
    : path_(home / "servers" / (file_name_for(endpoint) + ".fingerprint")) {}

std::string KnownServer::fingerprint() const { return ascii_lower(first_word_in(path_)); }

void KnownServer::remember(const std::string& fingerprint) const {
  if (this->fingerprint() == fingerprint) return;
  std::ignore = publish_file(path_, fingerprint + '\n', Existing::replace);
}

}  // namespace inarow
