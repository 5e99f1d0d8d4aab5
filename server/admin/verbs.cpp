#include "server/admin/verbs.hpp"

#include <algorithm>
#include <array>

#include "common/protocol/wire.hpp"
#include "common/text/unicode.hpp"
#include "server/model/user_text.hpp"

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
  return user_text(words.text, max_chat_characters);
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

template <class Kind>
Parsed<Order> with_name(const OrderWords& words) {
  return name_in(words).map([](const Name& name) -> Order { return Kind{name}; });
}

template <class Kind>
Parsed<Order> with_name_and_words(const OrderWords& words) {
  return name_in(words).map(
      [&](const Name& name) -> Order { return Kind{name, sentence_in(words)}; });
}

/// The order that `Read` gives, for as long as `--for` says.
template <class Kind, auto Read>
Parsed<Order> with_term(const OrderWords& words) {
  const auto term = words.term.empty() ? Parsed<Millis>(Millis::zero()) : parse_term(words.term);
  if (!term) return failure(term.error());
  return Read(words).map([&term](Order order) {
    std::get<Kind>(order).term = *term;
    return order;
  });
}

Parsed<Order> read_close(const OrderWords& words) {
  if (const auto number = to_int(words.target)) return Close{*number, sentence_in(words)};
  return failure("close takes the number of a report. `reports` lists them");
}

Parsed<Order> read_notice(const OrderWords& words) { return Notice{sentence_in(words)}; }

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

constexpr std::array<Verb, 24> all_verbs{{
    {"players", "List all players", "", "", "", list<ListPlayers>},
    {"games", "List the games in play, private ones too", "", "", "", list<ListGames>},
    {"bans", "List the banned addresses and names", "", "", "", list<ListBans>},
    {"reports", "List the open reports, with their evidence", "", "", "", list<ListReports>},
    {"log", "List what the operator and the moderators have done", "", "", "", list<ListActions>},
    {"kick", "Disconnect a name or an address", "WHO", Verb::reason, " ann", with_reason<Kick>},
    {"ban", "Keep a name or an address out", "WHO", Verb::reason, " 203.0.113.0/24 'spam'",
     with_term<Ban, with_reason<Ban>>, true},
    {"unban", "Let a name or an address in again", "WHO", "", " ann", read_unban},
    {"mute", "Stop a player's chat", "NAME", Verb::reason, " ann --for 1d",
     with_term<Mute, with_name_and_words<Mute>>, true},
    {"unmute", "Allow a player's chat again", "NAME", "", " ann", with_name<Unmute>},
    {"warn", "Show a player a warning, now or at their next visit", "NAME", "TEXT",
     " ann 'Mind your language'", with_name_and_words<Warn>},
    {"disqualify", "Take a cheat off the leaderboards for good, and refund their victims", "NAME",
     Verb::reason, " ann", with_name_and_words<Disqualify>},
    {"close", "Close a report", "NUMBER", Verb::reason, " 12 'warned'", read_close},
    {"moderator", "Make a player a moderator", "NAME", "", " ann", with_name<Appoint>},
    {"demote", "Make a moderator an ordinary player again", "NAME", "", " ann", with_name<Demote>},
    {"link", "Print a sign-in link, which works once", "NAME", Verb::code, " ann",
     with_token<Link>},
    {"add", "Register a name, and print its token", "NAME", Verb::token, " ann", with_token<Add>},
    {"rename", "Give a player another name", "NAME", "NEW_NAME", " ann anna", read_rename},
    {"delete", "Remove a player's name and scores for good", "NAME", "", " ann", with_name<Delete>},
    {"reset-token", "Sign out all of a name's devices, and print a new token", "NAME", Verb::token,
     " ann", with_token<ResetToken>},
    {"abort", "Void a game in play, or stop a tournament", "ID", "", " njw5y6zhw7ywd1y",
     read_abort},
    {"announce", "Tell everyone who is connected", "", "TEXT", " 'Restart at noon'", read_announce},
    {"notice", "Show a notice until it is taken down; without NOTICE, take it down", "",
     Verb::notice, " 'Club night is on Friday'", read_notice},
    {"drain", "Start no new game, and stop after the last", "", "", "", read_drain},
}};

}  // namespace

Parsed<Millis> parse_term(std::string_view text) {
  auto term = parse_duration(text);
  if (term && *term < std::chrono::seconds{1}) return failure("the time must be at least 1s");
  return term;
}

std::span<const Verb> verbs() { return all_verbs; }

Parsed<Order> read_order(const OrderWords& words) {
  const auto* const verb = std::ranges::find(all_verbs, words.verb, &Verb::name);
  if (verb != all_verbs.end()) return verb->read(words);
  return failure("this server does not know that order. Is it an older version?");
}

}  // namespace inarow::server
