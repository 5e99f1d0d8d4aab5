#include "server/cli/certificate_files.hpp"

namespace inarow::server {

std::optional<Certificate> given_certificate(const Configuration& configuration) {
  if (configuration.cert.empty()) return std::nullopt;
  auto certificate = Certificate::load(configuration.cert, configuration.key_file);
  if (!certificate) throw std::runtime_error(certificate.error() + ". Check --cert and --key-file");
  return std::move(*certificate);
}

std::optional<Certificate> renewed_certificate(const Configuration& configuration) {
  if (configuration.cert.empty()) {
    journal(LogLevel::info, "SIGHUP reloads only --cert and --key-file, which are not given");
    return std::nullopt;
  }
  auto certificate = Certificate::load(configuration.cert, configuration.key_file);
  const Parsed<void> fit = certificate.and_then(&Certificate::check_dates);
  if (!fit) {
    journal(LogLevel::error, "keeping the old certificate: " + fit.error() +
                                 ". Mend the files and send SIGHUP again");
    return std::nullopt;
  }
  return std::move(*certificate);
}

}  // namespace inarow::server
