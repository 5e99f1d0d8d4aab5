#pragma once

#include <optional>

#include "common/protocol/wire.hpp"
#include "common/record/read_game.hpp"

/// Positions, from and to the messages of analysis.proto.
namespace inarow::bot {

/// For a fault in a file, or in a position, which has no line.
Refusal refusal_for(const ReadError& error);

/// The rules of the board, without any opening rule.
Refusable<Ruleset> board_rules(const v1::Ruleset& rules);
Refusable<Game> game_of(const v1::Position& position);
WrittenMove move_of(std::optional<Cell> cell, const Ruleset& rules);

template <class Cells>
void add_cells(const Cells& cells, google::protobuf::RepeatedPtrField<v1::Cell>* field) {
  for (const Cell cell : cells) *field->Add() = wire::write(cell);
}

/// The protocol's enums have the values of ours in the same order, after an unspecified one.
template <class Code>
constexpr Code code_of(auto value) {
  return static_cast<Code>(static_cast<int>(value) + 1);
}

}  // namespace inarow::bot
