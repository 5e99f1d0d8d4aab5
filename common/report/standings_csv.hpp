#pragma once

#include <string>

#include "common/protocol/wire.hpp"

/// Standings for a spreadsheet. docs/reference/http.md lists the columns.
namespace inarow {

std::string standings_csv(const v1::Tournament& tournament);
std::string standings_csv(const v1::Season& season);

/// Empty for someone who was removed.
std::string rank_field(const v1::Tournament::Standing& standing);

}  // namespace inarow
