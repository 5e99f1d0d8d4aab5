#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <string>
#include <string_view>

#include "common/protocol/wire.hpp"

/// A client's end of the protocol in JSON, well and badly written.
namespace inarow::sim {

/// A client's largest message, near enough.
inline constexpr std::size_t most_json_bytes = 65'535;

std::string json_of(const v1::ClientMessage& message);
bool read_json(std::string_view json, v1::ServerMessage& message);

/// A request for any field of the protocol, with a value that may be of the wrong kind, and may be
/// repeated and nested thousands of times.
std::string any_json(FuzzedDataProvider& input);

/// `text` with a few pieces repeated, dropped or put in.
std::string mutated(std::string text, FuzzedDataProvider& input);

}  // namespace inarow::sim
