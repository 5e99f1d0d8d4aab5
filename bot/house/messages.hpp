#pragma once

#include "bot/coach/coach.hpp"
#include "bot/coach/puzzles.hpp"
#include "common/protocol/wire.hpp"
#include "common/record/variations.hpp"

/// What the coach is asked and what it finds, from and to the messages of analysis.proto.
namespace inarow::bot {

/// For a fault in a file, or in a position, which has no line.
Refusal refusal_for(const ReadError& error);

/// The rules of the board, without any opening rule.
Refusable<Ruleset> board_rules(const v1::Ruleset& rules);
Refusable<Game> game_of(const v1::Position& position);
Refusable<Variations> variations_of(const v1::Variations& message);

template <class Cells>
void add_cells(const Cells& cells, google::protobuf::RepeatedPtrField<v1::Cell>* field) {
  for (const Cell cell : cells) *field->Add() = wire::write(cell);
}

/// The protocol's enums have the values of ours in the same order, after an unspecified one.
template <class Code>
constexpr Code code_of(auto value) {
  return static_cast<Code>(static_cast<int>(value) + 1);
}

v1::Outlook::Value written(Value value);
v1::Analysis written(const Hint& hint, const Ruleset& rules);
v1::Analysis written(const Review& review, const PastGame& past);
v1::Analysis written(const Survey& survey, int count);
v1::Analysis written(const Attempt& attempt);
/// Refuses variations that would not fit a message.
Read<void> check_sent_moves(int count);
v1::Analysis written(const Variations& tree);
v1::Analysis::Puzzle written(const Puzzle& puzzle);

}  // namespace inarow::bot
