#pragma once

#include <string_view>

#include "common/protocol/wire.hpp"
#include "common/record/variations.hpp"

/// A game's variations with all their notes, from and to the messages of analysis.proto.
namespace inarow::bot {

/// Parses into a message on an arena. Two bytes can stand for a large object, so it fails once
/// the arena holds more than any tree needs.
bool parse_within_bounds(std::string_view bytes, google::protobuf::MessageLite& message);

/// `has_opening` is whether the game was played under an opening rule.
Refusable<v1::Variations> tree_message(const Variations& tree, bool has_opening);
Refusable<std::string> sgf_of(const v1::Variations& message);

}  // namespace inarow::bot
