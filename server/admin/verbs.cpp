#include "server/admin/verbs.hpp"

#include <algorithm>
#include <array>

#include "common/protocol/wire.hpp"
#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

using namespace order;

/// No name has either of these in it.
bool is_address(const OrderWords& words) {
  return words.target.find_first_of(".:") != std::string::npos;
}

Parsed<Name> name_in(const OrderWords& words) {
  return is_address(words) ? failure(words.verb + " takes a name, not an address")
                           : Name::parse(words.target);
}

Parsed<Who> who_in(const OrderWords& words) {
  return is_address(words) ? Parsed<Who>(Subnet::parse(words.target)) : Parsed<Who>(name_in(words));
}

std::string sentence_in(const OrderWords& words) {
  return std::string(trimmed(printable(words.text, max_chat_characters)));
}

template <class Kind>
Parsed<Order> list(const OrderWords& words) {
  return Kind{words.target};
}

template <class Kind>
Parsed<Order> with_reason(const OrderWords& words) {
  return who_in(words).map([&](const Who& who) -> Order { return Kind{who, sentence_in(words)}; });
}

template <class Kind>
Parsed<Order> with_token(const OrderWords& words) {
  return name_in(words).map([&](const Name& name) -> Order { return Kind{name, words.text}; });
}

template <class Kind, auto... More>
Parsed<Order> with_name(const OrderWords& words) {
  return name_in(words).map([](const Name& name) -> Order { return Kind{name, More...}; });
}

Parsed<Order> read_unban(const OrderWords& words) {
  return who_in(words).map([](const Who& who) -> Order { return Unban{who}; });
}

Parsed<Order> read_rename(const OrderWords& words) {
  return name_in(words).and_then([&](const Name& name) {
    return Name::parse(words.text).map([&](const Name& wanted) -> Order {
      return Rename{name, wanted};
    });
  });
}

Parsed<Order> read_abort(const OrderWords& words) { return Abort{ascii_lower(words.target)}; }
Parsed<Order> read_announce(const OrderWords& words) { return Announce{sentence_in(words)}; }
Parsed<Order> read_drain(const OrderWords& /*words*/) { return Drain{}; }

constexpr std::array<Verb, 15> all_verbs{{
    {"players", "List all players", "", "", "", list<ListPlayers>},
    {"games", "List the games in play, private ones too", "", "", "", list<ListGames>},
    {"bans", "List the banned addresses and names", "", "", "", list<ListBans>},
    {"kick", "Disconnect a name or an address", "WHO", Verb::reason, " ann", with_reason<Kick>},
    {"ban", "Keep a name or an address out", "WHO", Verb::reason, " 203.0.113.0/24 'spam'",
     with_reason<Ban>},
    {"unban", "Let a name or an address in again", "WHO", "", " ann", read_unban},
    {"mute", "Stop a player's chat", "NAME", "", " ann", with_name<Mute, true>},
    {"unmute", "Allow a player's chat again", "NAME", "", " ann", with_name<Mute, false>},
    {"add", "Register a name, and print its token", "NAME", Verb::token, " ann", with_token<Add>},
    {"rename", "Give a player another name", "NAME", "NEW_NAME", " ann anna", read_rename},
    {"delete", "Remove a player's name and scores for good", "NAME", "", " ann", with_name<Delete>},
    {"reset-token", "Give a name a new token, and print it", "NAME", Verb::token, " ann",
     with_token<ResetToken>},
    {"abort", "Void a game in play, or stop a tournament", "ID", "", " njw5y6zhw7ywd1y",
     read_abort},
    {"announce", "Tell everyone who is connected", "", "TEXT", " 'Restart at noon'", read_announce},
    {"drain", "Start no new game, and stop after the last", "", "", "", read_drain},
}};

}  // namespace

std::span<const Verb> verbs() { return all_verbs; }

Parsed<Order> read_order(const OrderWords& words) {
  const auto* const verb = std::ranges::find(all_verbs, words.verb, &Verb::name);
  if (verb != all_verbs.end()) return verb->read(words);
  return failure("this server does not know that order. Is it an older version?");
}

}  // namespace inarow::server
