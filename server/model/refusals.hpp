#pragma once

#include "common/identity/name.hpp"
#include "common/protocol/wire.hpp"

/// The refusals that more than one part of the server makes.
namespace inarow::server {

inline Refusable<Name> read_name(std::string_view text) {
  return Name::parse(text).map_error([](const std::string& reason) {
    return Refusal{v1::ERROR_CODE_BAD_NAME, reason, {.least = 1, .most = Name::max_characters}};
  });
}

inline tl::unexpected<Refusal> no_such_player(const Name& name) {
  return refuse(v1::ERROR_CODE_NO_SUCH_PLAYER, "nobody here is called " + name.text,
                {.name = name.text});
}

inline tl::unexpected<Refusal> too_few_entrants(v1::ErrorCode code) {
  return refuse(code, "a tournament needs two entrants",
                {.cause = v1::CAUSE_TOO_FEW_ENTRANTS, .least = 2});
}

inline tl::unexpected<Refusal> only_a_ladder_lists_the_unable() {
  return bad_request("only a ladder lists a version that could not start");
}

inline tl::unexpected<Refusal> advice_withheld() {
  return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                "the computer gives no advice on a position from a game that is being played",
                {.cause = v1::CAUSE_IN_PLAY});
}

}  // namespace inarow::server
