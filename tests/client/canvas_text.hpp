#pragma once

#include "client/screen/canvas.hpp"

namespace inarow::client {

/// The characters alone, a line a row, without trailing spaces.
inline std::string text_of(const Canvas& canvas) {
  std::string all;
  for (int y = 0; y < canvas.size().height; ++y) {
    for (int x = 0; x < canvas.size().width; ++x) all += canvas.at({x, y}).text;
    all.erase(all.find_last_not_of(' ') + 1);
    all += '\n';
  }
  return all;
}

}  // namespace inarow::client
