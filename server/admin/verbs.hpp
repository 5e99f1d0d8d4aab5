#pragma once

#include <span>

#include "server/model/orders.hpp"

/// The operator's orders as words: on the command line, and over the socket.
namespace inarow::server {

struct OrderWords {
  std::string verb;
  /// A name, an address or a game. For a list, where to go on from.
  std::string target;
  /// A reason, a new name, a token or an announcement.
  std::string text;
  /// How long a mute or a ban lasts, if not for good.
  std::string term;
};

struct Verb {
  /// The names of arguments that may be left out.
  static constexpr std::string_view reason = "REASON";
  static constexpr std::string_view notice = "NOTICE";
  /// Those of arguments that the command makes up and prints.
  static constexpr std::string_view token = "TOKEN";
  static constexpr std::string_view code = "CODE";

  const char* name;
  const char* summary;
  /// The names of its arguments, where it has them, and an example of them.
  std::string_view target;
  std::string_view text;
  const char* example;
  Parsed<Order> (*read)(const OrderWords&);
  bool takes_term = false;
};

Parsed<Millis> parse_term(std::string_view text);

std::span<const Verb> verbs();

Parsed<Order> read_order(const OrderWords& words);

}  // namespace inarow::server
