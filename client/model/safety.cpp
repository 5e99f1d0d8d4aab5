#include "client/model/safety.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/identity/name.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

bool has_player(const GameView& view, const std::string& name) {
  const auto key_of = [](const std::string& text) {
    return Name::parse(text).value_or(Name()).key;
  };
  return key_of(view.name(Side::a)) == key_of(name) || key_of(view.name(Side::b)) == key_of(name);
}

}  // namespace

void Safety::request(v1::ClientMessage message, ServerConnection::OnAccepted on_accepted) {
  server_.request(server_.session(), std::move(message),
                  [this, then = std::move(on_accepted)](const Session::Reply& reply) {
                    reply ? then(**reply) : server_.presenter().on_refused(reply.error());
                  });
}

void Safety::refresh(Task then) {
  v1::ClientMessage message;
  message.mutable_get_account();
  request(std::move(message), [this, next = std::move(then)](const v1::ServerMessage& reply) {
    account_ = reply.account();
    if (next) next();
  });
}

bool Safety::allows(Approach approach) const {
  const v1::Privacy& privacy = account_->privacy();
  return approach == Approach::chat ? !privacy.no_chat_from_strangers()
                                    : !privacy.no_challenges_from_strangers();
}

std::string Safety::privacy_text(Approach approach) const {
  return fmt::format("{} from strangers: {}", approach == Approach::chat ? "Chat" : "Challenges",
                     allows(approach) ? "on" : "off");
}

void Safety::block(const std::string& name, bool undo) {
  v1::ClientMessage message;
  message.mutable_block()->set_name(name);
  message.mutable_block()->set_undo(undo);
  request(std::move(message), [this, name, undo](const auto& /*reply*/) {
    server_.notice(undo ? "You have unblocked " + name + "."
                        : "You have blocked " + name +
                              ". You two cannot challenge each other, chat or be paired in the "
                              "lobby.");
    if (account_) refresh();
  });
}

void Safety::report(const std::string& name, const std::string& text) {
  v1::ClientMessage message;
  v1::FileReport& report = *message.mutable_file_report();
  report.set_name(name);
  report.set_text(printable(text));
  if (const GameView* const view = game_.view(); view != nullptr && has_player(*view, name))
    report.set_game_id(view->id);
  request(std::move(message), [this, name](const auto& /*reply*/) {
    server_.notice("You have reported " + name + ". The moderators also get your recent chat.");
  });
}

// The request sets both switches, and another device may have changed the other one.
void Safety::allow(Approach approach, bool allowed) {
  refresh([this, approach, allowed] {
    v1::ClientMessage message;
    v1::Privacy& privacy = *message.mutable_privacy() = account_->privacy();
    approach == Approach::chat ? privacy.set_no_chat_from_strangers(!allowed)
                               : privacy.set_no_challenges_from_strangers(!allowed);
    request(std::move(message), [this, approach](const auto& /*reply*/) {
      refresh([this, approach] { server_.notice(privacy_text(approach) + "."); });
    });
  });
}

void Safety::on_warning(const std::string& text) {
  warning_ = text;
  server_.changed();
}

void Safety::acknowledge() {
  v1::ClientMessage message;
  message.mutable_warning()->set_text(std::exchange(warning_, {}));
  request(std::move(message), [](const auto& /*reply*/) {});
}

}  // namespace inarow::client
