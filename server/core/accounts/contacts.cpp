#include "server/core/accounts/contacts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace inarow::server {

Refusable<> check_approach(Approach approach, const Account& from, const Account& to) {
  if (from.contact_with(to) == Contact::blocked) {
    return refuse(v1::ERROR_CODE_UNWANTED, "you have blocked " + to.name(),
                  {.cause = v1::CAUSE_YOU_BLOCKED, .name = to.name()});
  }
  const bool shuns_strangers =
      (approach == Approach::challenge && to.row.no_challenges_from_strangers) ||
      (approach == Approach::chat && to.row.no_chat_from_strangers);
  const Contact contact = to.contact_with(from);
  if (contact == Contact::known || (contact == Contact::stranger && !shuns_strangers)) return {};
  constexpr std::array things{"challenges", "chat", "rematch"};
  return refuse(v1::ERROR_CODE_UNWANTED,
                fmt::format("{} takes no {} from you", to.name(),
                            things.at(static_cast<std::size_t>(approach))),
                {.name = to.name()});
}

Refusable<bool> count_challenge(const Account& from, Account& to, SeekId seek, Rate rate,
                                Instant now) {
  // To be forgotten here, a pest needs this many other names.
  constexpr std::size_t most_challengers = 32;
  std::vector<Challenger>& all = to.challengers;
  std::erase_if(all, [now](const Challenger& each) { return each.allowance.full_at() <= now; });
  auto found = std::ranges::find(all, from.id(), &Challenger::player);
  if (found == all.end()) {
    if (all.size() == most_challengers) all.erase(all.begin());
    found = all.insert(all.end(), {from.id()});
  }
  if (found->allowance.take(rate, now)) {
    found->seek = seek;
    return true;
  }
  if (found->seek == seek) return false;
  const Millis wait = found->allowance.wait(rate, now);
  return refuse(
      v1::ERROR_CODE_TOO_MANY_CHALLENGES,
      fmt::format("you have challenged {} several times already. Try again in {}", to.name(),
                  format_duration(std::chrono::ceil<std::chrono::seconds>(wait))),
      {.name = to.name()}, wait);
}

int introduce(Account& one, Account& another, Effects& effects) {
  constexpr std::size_t most_contacts = 1000;
  int added = 0;
  for (const auto& [own, other] : {std::pair(&one, &another), std::pair(&another, &one)}) {
    std::erase_if(own->challengers,
                  [id = other->id()](const Challenger& each) { return each.player == id; });
    if (one.row.bot || another.row.bot || own->contact_with(*other) != Contact::stranger ||
        own->contacts.size() >= most_contacts) {
      continue;
    }
    set_contact(*own, other->id(), Contact::known, effects);
    ++added;
  }
  return added;
}

void set_contact(Account& account, PlayerId other, Contact contact, Effects& effects) {
  account.contacts.erase(other);
  if (contact != Contact::stranger) account.contacts[other] = contact;
  effects.writes.emplace_back(ContactRow{account.id(), other, contact});
}

}  // namespace inarow::server
