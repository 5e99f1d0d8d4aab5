#include "common/cli/qr_code.hpp"

#ifdef INAROW_QRENCODE
#include <qrencode.h>
#endif

#include <array>
#include <memory>

namespace inarow::cli {

std::vector<std::string> qr_code([[maybe_unused]] const std::string& text) {
  std::vector<std::string> lines;
#ifdef INAROW_QRENCODE
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_L), QRcode_free);
  if (!code) return lines;
  const int side = code->width;
  const auto dark = [&](int x, int y) {
    return x >= 0 && x < side && y >= 0 && y < side ? code->data[y * side + x] & 1U : 0U;
  };
  constexpr int margin = 2;
  constexpr std::array blocks{"█", "▄", "▀", " "};
  for (int y = -margin; y < side + margin; y += 2) {
    std::string& line = lines.emplace_back();
    for (int x = -margin; x < side + margin; ++x)
      line += blocks.at(dark(x, y) + 2 * dark(x, y + 1));
  }
#endif
  return lines;
}

}  // namespace inarow::cli
