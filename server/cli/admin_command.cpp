#include "server/cli/admin_command.hpp"

#include <fmt/format.h>

#include "common/identity/secret.hpp"
#include "common/text/json.hpp"
#include "common/text/table.hpp"
#include "server/admin/admin_socket.hpp"

namespace inarow::server {
namespace {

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
  std::ranges::for_each(in_columns(std::move(lines)), cli::print_line);
}

void print_objects(const Report& report) {
  for (const auto& row : report.rows) {
    nlohmann::ordered_json object;
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::visit([&](const auto& value) { object[report.columns.at(i)] = value; }, row[i]);
    }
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
      cli::print_line(json_line(object));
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
}

}  // namespace inarow::server
