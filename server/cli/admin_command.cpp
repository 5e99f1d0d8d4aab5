#include <fmt/format.h>

#include "common/identity/secret.hpp"
#include "common/text/json.hpp"
#include "common/text/table.hpp"
#include "server/admin/admin_socket.hpp"
#include "server/cli/class_list.hpp"
#include "server/cli/commands.hpp"

namespace inarow::server {
namespace {

using Json = nlohmann::json;

constexpr const char* folder_help = "The running server's folder [~/.local/share/inarow/server]";

std::string cell_text(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "-";
  if (!value.is_string()) return json_line(value);
  return value.get<std::string>().empty() ? "-" : value.get<std::string>();
}

void print_table(const std::vector<std::string>& columns, const Json& rows) {
  std::vector<std::vector<std::string>> lines{columns};
  for (const Json& row : rows) {
    std::ranges::transform(row.get_ref<const Json::array_t&>(),
                           std::back_inserter(lines.emplace_back()), cell_text);
  }
  std::ranges::for_each(in_columns(std::move(lines)), cli::print_line);
}

void print_objects(const std::vector<std::string>& columns, const Json& rows) {
  for (const Json& row : rows) {
    nlohmann::ordered_json object;
    for (std::size_t i = 0; i < row.size(); ++i) object[columns.at(i)] = row[i];
    cli::print_line(json_line(object));
  }
}

struct AdminRequest {
  std::shared_ptr<Arguments> arguments;
  bool json = false;
  OrderWords order;

  int run(const Verb& verb) {
    order.verb = verb.name;
    arguments->read_config_file();
    const std::filesystem::path folder = arguments->data_folder();
    const bool makes_token = verb.text == Verb::token;
    if (makes_token) order.text = make_token();
    Json report;
    Json rows = Json::array();
    do {
      report = send_order(folder, order);
      for (Json& row : report.at("rows")) rows.push_back(std::move(row));
      order.target = report.at("next");
    } while (!order.target.empty());
    const std::string message = report.at("message");
    if (const std::vector<std::string> columns = report.at("columns"); !columns.empty()) {
      json ? print_objects(columns, rows) : print_table(columns, rows);
    } else if (json) {
      nlohmann::ordered_json object{{"message", message}};
      if (makes_token) object["token"] = order.text;
      cli::print_line(json_line(object));
    } else if (makes_token) {
      cli::print_error(message + ". The player saves this with: inarow token import");
      cli::print_line(order.text);
    } else {
      cli::print_line(message);
    }
    return cli::exit_done;
  }
};

void add_shared_options(cli::Command& command, AdminRequest& request) {
  request.arguments->add_folder_options(command, folder_help);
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
  for (const Verb& verb : verbs()) {
    cli::Command command = admin.subcommand(verb.name, verb.summary,
                                            fmt::format("{}{}{}", start, verb.name, verb.example));
    if (!verb.target.empty()) {
      command.option(std::string(verb.target), "", "", request->order.target, cli::text).required();
    }
    if (!verb.text.empty() && verb.text != Verb::token) {
      cli::Option text =
          command.option(std::string(verb.text), "", "", request->order.text, cli::text);
      if (verb.text != Verb::reason) text.required();
    }
    add_shared_options(command, *request);
    command.runs([request, &verb] { return request->run(verb); });
  }
  cli::Command whole_class =
      admin.subcommand("add-class", "Register a name for each line of a file, and print the tokens",
                       std::string(start) + "add-class class.txt > tokens.csv");
  whole_class.option("FILE", "", "One student a line", request->order.target, cli::text).required();
  arguments->add_folder_options(whole_class, folder_help);
  whole_class.runs([request] {
    request->arguments->read_config_file();
    const bool all_new = add_class(request->arguments->data_folder(), request->order.target);
    return all_new ? cli::exit_done : cli::exit_failed;
  });
}

}  // namespace inarow::server
