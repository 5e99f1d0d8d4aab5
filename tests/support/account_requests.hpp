#pragma once

#include <string>

#include "common/protocol/wire.hpp"

/// Builders for the requests of account.proto and moderation.proto.
namespace inarow::test {

inline v1::ClientMessage with_code(const std::string& name, const std::string& code,
                                   const std::string& token) {
  v1::ClientMessage message;
  message.mutable_sign_in()->set_name(name);
  message.mutable_sign_in()->set_code(code);
  message.mutable_sign_in()->set_token(token);
  return message;
}

inline v1::ClientMessage with_password(const std::string& name, const std::string& password,
                                       const std::string& token) {
  v1::ClientMessage message = with_code(name, "", token);
  message.mutable_sign_in()->set_password(password);
  return message;
}

inline v1::ClientMessage get_account() {
  v1::ClientMessage message;
  message.mutable_get_account();
  return message;
}

inline v1::ClientMessage set_password(const std::string& password, const std::string& old = "",
                                      bool sign_out_others = false) {
  v1::ClientMessage message;
  message.mutable_set_password()->set_password(password);
  message.mutable_set_password()->set_old_password(old);
  message.mutable_set_password()->set_sign_out_others(sign_out_others);
  return message;
}

inline v1::ClientMessage make_link(const std::string& code) {
  v1::ClientMessage message;
  message.mutable_make_link()->set_code(code);
  return message;
}

inline v1::ClientMessage sign_out(const std::string& device) {
  v1::ClientMessage message;
  message.mutable_sign_out()->set_device_id(device);
  return message;
}

inline v1::ClientMessage delete_account(const std::string& password = "") {
  v1::ClientMessage message;
  message.mutable_delete_account()->set_password(password);
  return message;
}

inline v1::ClientMessage block(const std::string& name, bool undo = false) {
  v1::ClientMessage message;
  message.mutable_block()->set_name(name);
  message.mutable_block()->set_undo(undo);
  return message;
}

inline v1::ClientMessage shun_strangers(bool challenges, bool chat) {
  v1::ClientMessage message;
  message.mutable_privacy()->set_no_challenges_from_strangers(challenges);
  message.mutable_privacy()->set_no_chat_from_strangers(chat);
  return message;
}

inline v1::ClientMessage file_report(const std::string& name, const std::string& text,
                                     const GameId& game = "") {
  v1::ClientMessage message;
  message.mutable_file_report()->set_name(name);
  message.mutable_file_report()->set_text(text);
  message.mutable_file_report()->set_game_id(game);
  return message;
}

/// `number` is the minutes, or the report to close.
inline v1::ClientMessage moderate(v1::Moderate::Verb verb, const std::string& name,
                                  const std::string& text = "", int number = 0) {
  v1::ClientMessage message;
  message.mutable_moderate()->set_verb(verb);
  message.mutable_moderate()->set_name(name);
  message.mutable_moderate()->set_text(text);
  message.mutable_moderate()->set_minutes(number);
  message.mutable_moderate()->set_report(number);
  return message;
}

}  // namespace inarow::test
