#include "server/cli/admin_command.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "common/identity/secret.hpp"
#include "common/text/unicode.hpp"
#include "server/admin/admin_socket.hpp"

namespace inarow::server {
namespace {

struct Verb {
  const char* name;
  const char* summary;
  /// The names of its arguments, if it has them, and an example of them.
  const char* target = nullptr;
  const char* text = nullptr;
  const char* example = "";
};

constexpr const char* optional_reason = "REASON";
constexpr std::array<Verb, 15> verbs{{
    {"players", "List all players"},
    {"games", "List the games in play, private ones too"},
    {"bans", "List the banned addresses and names"},
    {"kick", "Disconnect a name or an address", "WHO", optional_reason, " ann"},
    {"ban", "Keep a name or an address out", "WHO", optional_reason, " 203.0.113.0/24 'spam'"},
    {"unban", "Let a name or an address in again", "WHO", nullptr, " ann"},
    {"mute", "Stop a player's chat", "NAME", nullptr, " ann"},
    {"unmute", "Allow a player's chat again", "NAME", nullptr, " ann"},
    {"add", "Register a name, and print its token", "NAME", nullptr, " ann"},
    {"rename", "Give a player another name", "NAME", "NEW_NAME", " ann anna"},
    {"delete", "Remove a player's name and scores for good", "NAME", nullptr, " ann"},
    {"reset-token", "Give a name a new token, and print it", "NAME", nullptr, " ann"},
    {"abort", "Void a game in play, or stop a tournament", "ID", nullptr, " njw5y6zhw7ywd1y"},
    {"announce", "Tell everyone who is connected", nullptr, "TEXT", " 'Restart at noon'"},
    {"drain", "Start no new game, and stop after the last"},
}};

std::string cell_text(const Report::Value& value) {
  if (const auto* yes = std::get_if<bool>(&value)) return *yes ? "yes" : "-";
  if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  return std::get<std::string>(value).empty() ? "-" : std::get<std::string>(value);
}

void print_table(const Report& report) {
  std::vector<std::vector<std::string>> lines{report.columns};
  for (const auto& row : report.rows) {
    std::ranges::transform(row, std::back_inserter(lines.emplace_back()), cell_text);
  }
  std::vector<int> widths(report.columns.size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(line.at(i)));
    }
  }
  for (const auto& line : lines) {
    std::string text;
    for (std::size_t i = 0; i < widths.size(); ++i) text += padded(line[i], widths[i] + 2);
    cli::print_line(trimmed(text));
  }
}

void print_objects(const Report& report) {
  for (const auto& row : report.rows) {
    nlohmann::ordered_json object;
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::visit([&](const auto& value) { object[report.columns.at(i)] = value; }, row[i]);
    }
    cli::print_line(object.dump());
  }
}

struct AdminRequest {
  std::shared_ptr<Arguments> arguments;
  bool json = false;
  Order order;

  int run() {
    arguments->read_config_file();
    const std::filesystem::path folder = arguments->data_folder();
    const bool makes_token = order.verb == "add" || order.verb == "reset-token";
    if (makes_token) order.text = make_token();
    Report report = send_order(folder, order);
    for (order.target = report.next; !order.target.empty();) {
      Report part = send_order(folder, order);
      std::ranges::move(part.rows, std::back_inserter(report.rows));
      order.target = part.next;
    }
    if (!report.columns.empty()) {
      json ? print_objects(report) : print_table(report);
    } else if (json) {
      nlohmann::ordered_json object{{"message", report.message}};
      if (makes_token) object["token"] = order.text;
      cli::print_line(object.dump());
    } else if (makes_token) {
      cli::print_error(report.message + ". The player saves this with: inarow token import");
      cli::print_line(order.text);
    } else {
      cli::print_line(report.message);
    }
    return cli::exit_done;
  }
};

void add_shared_options(cli::Command& command, AdminRequest& request) {
  request.arguments->add_folder_options(
      command, "The running server's folder [~/.local/share/inarow/server]");
  command.flag("--json", request.json, "Print lines of JSON");
}

}  // namespace

void add_admin_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments) {
  const auto request = std::make_shared<AdminRequest>();
  request->arguments = arguments;
  constexpr const char* start = "inarow-server admin --data ./games ";
  cli::Command admin = program.subcommand("admin", "Give an order to a running server",
                                          std::string(start) + "players");
  add_shared_options(admin, *request);
  admin.runs([] {
    cli::print_error("inarow-server: admin needs an order.\nTry 'inarow-server admin --help'.");
    return cli::exit_usage;
  });
  for (const Verb& verb : verbs) {
    cli::Command command = admin.subcommand(verb.name, verb.summary,
                                            fmt::format("{}{}{}", start, verb.name, verb.example));
    if (verb.target != nullptr) {
      command.option(verb.target, "", "", request->order.target, cli::text).required();
    }
    if (verb.text != nullptr) {
      cli::Option text = command.option(verb.text, "", "", request->order.text, cli::text);
      if (verb.text != std::string_view(optional_reason)) text.required();
    }
    add_shared_options(command, *request);
    command.runs([request, name = verb.name] {
      request->order.verb = name;
      return request->run();
    });
  }
}

}  // namespace inarow::server
