#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/cli/command_line.hpp"
#include "common/remote/client.hpp"

namespace inarow::client {

/// What every subcommand of `inarow tournament` takes.
struct TournamentCall {
  ClientOptions client;
  std::string id;
  bool json = false;
  std::optional<cli::Option> json_flag;

  /// The subcommand, with ADDRESS and `--json`.
  cli::Command add_verb(cli::Command& parent, const std::string& verb, const char* summary,
                        const std::string& rest_of_example);
  cli::Option add_id(cli::Command& command);
  void add_organiser(cli::Command& command);

  ClientOptions as_guest() const { return {client.address}; }
  ClientOptions as_organiser() const;
  void print(const v1::TournamentSummary& summary) const;
};

/// Of a tournament or a game.
Parsed<std::string> parse_id(std::string_view text);

void add_tournament_create(cli::Command& parent);
/// What arbiters order, and what players say.
void add_tournament_orders(cli::Command& parent);
/// `show` and `list`.
void add_tournament_reports(cli::Command& parent);

}  // namespace inarow::client
