#include "client/line/safety_commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

void list_blocks(Safety& safety, const PrintLine& say) {
  safety.refresh([&safety, say] {
    const auto& names = safety.account()->blocked();
    say(names.empty() ? "You have blocked nobody."
                      : fmt::format("Blocked: {}.", fmt::join(names, ", ")));
  });
}

void show_or_set_privacy(Visit& visit, const std::string& words, const PrintLine& say) {
  Safety& safety = visit.safety;
  if (words.empty()) {
    return safety.refresh([&safety, say] {
      for (const Approach approach : {Approach::challenges, Approach::chat})
        say(safety.privacy_text(approach) + ".");
    });
  }
  const std::string_view what = first_word(words);
  const std::string state = after_first_word(words);
  if ((what != "challenges" && what != "chat") || (state != "on" && state != "off"))
    return refuse_line(visit, "after privacy, type challenges or chat, and then on or off");
  safety.allow(what == "chat" ? Approach::chat : Approach::challenges, state == "on");
}

}  // namespace

void add_safety_commands(Verbs& verbs, Visit& visit, const PrintLine& say) {
  const auto add = [&verbs](auto word, auto arguments, auto text, const auto& action) {
    verbs.push_back({word, arguments, text, Verb::Kind::among_others, action});
  };
  const auto block = [&visit](bool undo) {
    return [&visit, undo](const std::string& who) {
      const auto name = parse_name(who);
      name ? visit.safety.block(*name, undo) : refuse_line(visit, name.error());
    };
  };
  add("block", "NAME", "No challenges, chat or pairing with a player", block(false));
  add("unblock", "NAME", "Allow them again", block(true));
  add("blocks", "", "Whom you have blocked",
      [&visit, say](auto&) { list_blocks(visit.safety, say); });
  add("report", "NAME TEXT", "Tell the moderators what a player has done",
      [&visit](const std::string& words) {
        const auto name = parse_name(first_word(words));
        name ? visit.safety.report(*name, after_first_word(words))
             : refuse_line(visit, name.error());
      });
  add("privacy", "[challenges|chat on|off]", "What strangers may send you",
      [&visit, say](const std::string& words) {
        show_or_set_privacy(visit, ascii_lower(words), say);
      });
}

}  // namespace inarow::client
