#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include "client/cli/commands.hpp"
#include "client/cli/own_name.hpp"
#include "client/model/words.hpp"
#include "client/terminal/secret_input.hpp"
#include "common/cli/sign_in_link.hpp"
#include "common/identity/secret.hpp"
#include "common/remote/options.hpp"
#include "common/session/to_record.hpp"
#include "common/text/json.hpp"
#include "common/text/table.hpp"
#include "common/time/timestamp.hpp"

namespace inarow::client {
namespace {

using Object = nlohmann::ordered_json;

Object time_json(std::int64_t unix_ms) {
  return unix_ms == 0 ? Object() : Object(format_timestamp(unix_ms));
}

Object device_json(const v1::Account::Device& device) {
  return {{"id", device.id()},
          {"current", device.current()},
          {"label", device.label()},
          {"online", device.online()},
          {"added", time_json(device.added_unix_ms())},
          {"used", time_json(device.used_unix_ms())},
          {"expires", time_json(device.expires_unix_ms())}};
}

Object account_json(const v1::Account& account) {
  const auto list = [](const auto& names) {
    return std::vector<std::string>(names.begin(), names.end());
  };
  Object devices = Object::array();
  for (const auto& device : account.devices()) devices.push_back(device_json(device));
  const v1::Status& status = account.status();
  return {{"name", account.name()},
          {"former_names", list(account.former_names())},
          {"bot", account.bot()},
          {"has_password", account.has_password()},
          {"devices", devices},
          {"blocked", list(account.blocked())},
          {"known", list(account.known())},
          {"no_challenges_from_strangers", account.privacy().no_challenges_from_strangers()},
          {"no_chat_from_strangers", account.privacy().no_chat_from_strangers()},
          {"moderator", status.moderator()},
          {"muted", status.muted()},
          {"muted_until", time_json(status.muted_until_unix_ms())},
          {"disqualified", status.disqualified()}};
}

struct Devices {
  OwnName own;
  std::optional<std::string> to_revoke;
  bool add = false;
  bool json = false;

  int run() const {
    BlockingClient client(own.signed_in());
    const v1::Account account = account_of(client);
    if (to_revoke) {
      revoke(client, account, *to_revoke);
    } else if (add) {
      make_link(client);
    } else if (json) {
      for (const auto& device : account.devices()) cli::print_line(json_line(device_json(device)));
    } else {
      print_table(account);
    }
    return cli::exit_done;
  }

  static void print_table(const v1::Account& account) {
    const auto when = [](std::int64_t unix_ms) {
      return unix_ms == 0 ? "-" : format_minute(unix_ms);
    };
    std::vector<std::vector<std::string>> rows{{"Id", "Device", "Added", "Last used"}};
    for (const auto& device : account.devices()) {
      const bool is_link = device.expires_unix_ms() != 0;
      const std::string label = device.label().empty() ? "Unnamed" : device.label();
      const std::string used = device.online() ? "now" : when(device.used_unix_ms());
      rows.push_back({device.id(),
                      is_link ? "Sign-in link" : label + (device.current() ? " (this one)" : ""),
                      when(device.added_unix_ms()),
                      is_link ? "expires " + when(device.expires_unix_ms()) : used});
    }
    for (const std::string& line : in_columns(std::move(rows))) cli::print_line(line);
  }

  void revoke(BlockingClient& client, const v1::Account& account, const std::string& id) const {
    v1::ClientMessage request;
    request.mutable_sign_out()->set_device_id(id);
    client.ask(request);
    const bool is_this = std::ranges::any_of(
        account.devices(), [&id](const auto& each) { return each.current() && each.id() == id; });
    if (is_this) own.forget(client);
    cli::print_line(json      ? json_line(Object{{"revoked", id}, {"current", is_this}})
                    : is_this ? "This device is signed out. To sign in again, use inarow login."
                              : "The device " + id + " is signed out.");
  }

  void make_link(BlockingClient& client) const {
    const Address server = own.address.without_code();
    const cli::SignInLink link{link_for(server, client.page()), client.welcome().name(),
                               make_token()};
    v1::ClientMessage request;
    request.mutable_make_link()->set_code(link.code);
    client.ask(request);
    link.print("This signs in one more device, once, within ten minutes", json, for_shell(server));
  }
};

struct AccountRequest {
  OwnName own;
  Name new_name;
  bool confirmed = false;

  // The former name still signs in with its token, so an interruption loses nothing.
  int rename() const {
    BlockingClient client(own.signed_in());
    v1::ClientMessage request;
    request.mutable_rename()->set_name(new_name.text);
    const std::string before = client.welcome().name();
    const OwnName filed{own.address, client.hello().name()};
    const TokenStore tokens = filed.tokens();
    const bool is_usual = !own.given || OwnName{own.address}.name().key == filed.name().key;
    client.ask(request);
    filed.keep(new_name, client.hello().token());
    if (is_usual) tokens.set_usual_name(new_name);
    cli::print_line(fmt::format("{} is now called {}.", before, new_name.text));
    return cli::exit_done;
  }

  static Object ratings_json(BlockingClient& client, const std::string& name) {
    v1::ClientMessage request;
    request.mutable_get_profile()->set_name(name);
    const v1::Profile profile = client.ask(request).profile();
    Object ratings = Object::array();
    for (const v1::Profile::Score& score : profile.scores()) {
      const v1::Leaderboard::Entry& entry = score.entry();
      ratings.push_back({{"game", wire::read(score.ruleset()).map(&Ruleset::name).value_or("")},
                         {"wins", entry.wins()},
                         {"draws", entry.draws()},
                         {"losses", entry.losses()},
                         {"rating", entry.player().rating()},
                         {"provisional", entry.player().provisional()}});
    }
    return ratings;
  }

  int export_all() const {
    BlockingClient client(own.signed_in());
    const v1::Account account = account_of(client);
    Object all{{"account", account_json(account)},
               {"ratings", ratings_json(client, account.name())},
               {"games", Object::array()}};
    int left_out = 0;
    client.read_pages([&](const auto& page) { return requests::history(account.name(), page); },
                      [&](const v1::ServerMessage& reply) {
                        for (const v1::Game& game : reply.game_list().games()) {
                          const auto record = to_record(game);
                          if (record) all["games"].push_back(Object::parse(to_json_line(*record)));
                          left_out += record ? 0 : 1;
                        }
                        return reply.game_list().next();
                      });
    cli::print_line(json_line(all));
    if (left_out == 0) return cli::exit_done;
    throw std::runtime_error(
        fmt::format("games left out that this version cannot read: {}. Update inarow", left_out));
  }

  v1::Account look() const {
    BlockingClient client(own.signed_in());
    return account_of(client);
  }

  int remove() const {
    const v1::Account account = look();
    if (account.has_password()) own.check_way_for_password();
    SecretInput input;
    const std::string question = fmt::format(
        "This deletes {} and its ratings on {} for good.\nType the name to go on: ", account.name(),
        own.address.server());
    if (!confirmed && trimmed(input.ask(question)) != account.name())
      throw std::runtime_error("nothing is deleted. To confirm, type the name or give --yes");
    v1::ClientMessage request;
    request.mutable_delete_account()->set_password(
        account.has_password() ? input.password("the password") : "");
    BlockingClient client(own.signed_in());
    if (account.has_password()) own.check_for_password(client);
    client.ask(request);
    const OwnName filed{own.address, client.hello().name()};
    const TokenStore tokens = filed.tokens();
    // The usual name may be a former one of this account, or be written in other capitals.
    if (const auto usual = tokens.usual_name();
        usual && tokens.find(*usual) == client.hello().token()) {
      tokens.set_usual_name(std::nullopt);
      tokens.discard(*usual);
    }
    own.forget(client);
    cli::print_line(fmt::format("{} is deleted.", account.name()));
    return cli::exit_done;
  }
};

void add_devices_command(cli::Command& program) {
  const auto devices = std::make_shared<Devices>();
  cli::Command command =
      program.subcommand("devices", "List the devices that are signed in, add one or sign one out",
                         "inarow devices games.example.org --name ann --add");
  devices->own.add_options(command);
  const cli::Option revoke =
      command.option("--revoke", "ID", "Sign that device out", devices->to_revoke, cli::text);
  command.flag("--add", devices->add, "Print a link that signs in one more device")
      .excludes(revoke);
  command.flag("--json", devices->json, "Print lines of JSON");
  command.runs([devices] { return devices->run(); });
}

}  // namespace

void add_account_commands(cli::Command& program) {
  add_devices_command(program);
  cli::Command parent =
      program.subcommand("account", "Change your name, download your data, or delete your account",
                         "inarow account export games.example.org --name ann > ann.json");
  parent.runs([] {
    cli::print_error("inarow: account needs one of rename, export and delete");
    return cli::exit_usage;
  });
  const auto request = std::make_shared<AccountRequest>();
  const auto add = [&](const char* verb, const char* summary, const char* rest,
                       int (AccountRequest::*action)() const) {
    cli::Command command = parent.subcommand(
        verb, summary, fmt::format("inarow account {} games.example.org --name ann{}", verb, rest));
    request->own.add_options(command);
    command.runs([request, action] { return (*request.*action)(); });
    return command;
  };
  add("rename", "Take another name, with the same games and ratings", " anna",
      &AccountRequest::rename)
      .option("NEW_NAME", "", "", request->new_name, Name::parse)
      .required();
  add("export", "Print your account, ratings and games as JSON", " > ann.json",
      &AccountRequest::export_all);
  add("delete", "Remove your name and ratings for good. It takes your password, if you have one",
      "", &AccountRequest::remove)
      .flag("--yes", request->confirmed, "Do not ask whether you mean it");
}

}  // namespace inarow::client
