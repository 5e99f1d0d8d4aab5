#pragma once

#include <string>
#include <vector>

namespace inarow::cli {

/// The lines of a QR code in half blocks, with the light squares as ink. None in a build without
/// libqrencode.
std::vector<std::string> qr_code(const std::string& text);

}  // namespace inarow::cli
