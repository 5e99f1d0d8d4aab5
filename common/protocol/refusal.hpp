#pragma once

#include <tl/expected.hpp>

#include <optional>
#include <string>

#include "common/play/actions.hpp"
#include "common/text/parse.hpp"
#include "inarow/v1/server.pb.h"

namespace inarow {

/// For a client that makes its own sentences. `Error` in server.proto says what they mean.
struct RefusalDetails {
  v1::Cause cause = v1::CAUSE_UNSPECIFIED;
  std::string name;
  std::string words;
  std::int64_t least = 0;
  std::int64_t most = 0;
  bool per_address = false;
  std::int64_t line = 0;
  std::int64_t ply = 0;
  std::optional<Cell> cell;
  std::optional<Cell> earlier;
  v1::Foul foul = v1::FOUL_UNSPECIFIED;
  v1::ErrorCode move_code = v1::ERROR_CODE_UNSPECIFIED;
  std::int64_t until_unix_ms = 0;
};

struct Refusal {
  v1::ErrorCode code = v1::ERROR_CODE_UNSPECIFIED;
  std::string reason;
  RefusalDetails details;
  Millis retry_after{};
};

template <class T = void>
using Refusable = tl::expected<T, Refusal>;

inline tl::unexpected<Refusal> refuse(v1::ErrorCode code, std::string reason,
                                      RefusalDetails details = {}, Millis retry_after = {}) {
  return tl::unexpected(Refusal{code, std::move(reason), std::move(details), retry_after});
}

inline tl::unexpected<Refusal> refuse(v1::ErrorCode code, std::string reason, Millis retry_after) {
  return refuse(code, std::move(reason), {}, retry_after);
}

inline tl::unexpected<Refusal> bad_request(std::string reason, RefusalDetails details = {}) {
  return refuse(v1::ERROR_CODE_BAD_REQUEST, std::move(reason), std::move(details));
}

/// The code as scripts see it: `occupied`, `not_your_turn`.
std::string code_name(v1::ErrorCode code);

/// The refusal of a game whose rules the client does not know.
tl::unexpected<Refusal> newer_client_needed();

/// The refusal of a move that the engine finds illegal.
Refusal refusal_of(IllegalMove cause, const Act& act, const Game& game);

Refusal refusal_of(Objection objection);

/// Adds to `details` that a move in a position or a file is illegal, and why.
RefusalDetails with_illegal_move(IllegalMove cause, RefusalDetails details);

}  // namespace inarow
