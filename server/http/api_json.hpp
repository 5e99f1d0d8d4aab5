#pragma once

#include <nlohmann/json.hpp>

#include "common/protocol/wire.hpp"

/// The JSON of docs/reference/http.md. Each field is copied by name, so a secret in a message, such
/// as a tournament's code, cannot slip through. Fields may be added, but none changes its meaning.
namespace inarow::server::api_json {

using Json = nlohmann::json;

Json write(const v1::Ruleset& written);
Json write(const v1::Player& player);
Json write(const v1::Leaderboard::Entry& entry);
Json write(const v1::TournamentSummary& summary);
Json write(const v1::Tournament& tournament);
Json write(const v1::Season& season);

/// As in a list.
Json write(const v1::Game& game);
/// With its times too.
Json write_in_full(const v1::Game& game);

}  // namespace inarow::server::api_json
