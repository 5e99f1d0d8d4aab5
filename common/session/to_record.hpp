#pragma once

#include "common/record/record.hpp"
#include "inarow/v1/game.pb.h"

namespace inarow {

/// A finished game's snapshot as a record.
Parsed<Record> to_record(const v1::Game& snapshot);

}  // namespace inarow
