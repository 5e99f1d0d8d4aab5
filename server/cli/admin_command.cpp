#include <fmt/format.h>

#include "common/identity/secret.hpp"
#include "common/text/json.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"
#include "server/admin/admin_socket.hpp"
#include "server/cli/class_list.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/operator_link.hpp"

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

nlohmann::ordered_json object_of(const std::vector<std::string>& columns, const Json& row) {
  nlohmann::ordered_json object;
  for (std::size_t i = 0; i < row.size(); ++i) object[columns.at(i)] = row[i];
  return object;
}

void print_objects(const std::vector<std::string>& columns, const Json& rows) {
  for (const Json& row : rows) cli::print_line(json_line(object_of(columns, row)));
}

void print_reports(const std::vector<std::string>& columns, const Json& rows) {
  if (rows.empty()) cli::print_line("No report is open.");
  for (const Json& row : rows) {
    const nlohmann::ordered_json report = object_of(columns, row);
    const auto text = [&report](const char* key) { return printable(report.value(key, "")); };
    cli::print_line(fmt::format("Report {}, {}: {} reports {}{}", report.value("number", 0),
                                text("made"), text("by"), text("name"),
                                text("game").empty() ? "" : ", in game " + text("game")));
    cli::print_line("  Complaint: " + text("text"));
    cli::print_line(report.at("chat").empty() ? "  The server saw no chat between them."
                                              : "  Their chat, as the server saw it:");
    for (const auto& line : report.at("chat"))
      cli::print_line("    " + printable(line.get<std::string>()));
    cli::print_line("");
  }
}

bool makes_secret(const Verb& verb) { return verb.text == Verb::token || verb.text == Verb::code; }

struct AdminRequest {
  std::shared_ptr<Arguments> arguments;
  bool json = false;
  bool with_links = false;
  OrderWords order;

  int run(const Verb& verb) {
    order.verb = verb.name;
    arguments->read_config_file();
    const std::filesystem::path folder = arguments->data_folder();
    const bool makes_token = verb.text == Verb::token;
    if (makes_secret(verb)) order.text = make_token();
    Json report;
    Json rows = Json::array();
    OrderWords part = order;
    do {
      report = send_order(folder, part);
      for (Json& row : report.at("rows")) rows.push_back(std::move(row));
      part.target = report.at("next");
    } while (!part.target.empty());
    const std::string message = report.at("message");
    if (const std::vector<std::string> columns = report.at("columns"); !columns.empty()) {
      const auto print_text = order.verb == "reports" ? print_reports : print_table;
      json ? print_objects(columns, rows) : print_text(columns, rows);
    } else if (verb.text == Verb::code) {
      link_made_by(order, report).print(message, json);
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
    if (!verb.text.empty() && !makes_secret(verb)) {
      cli::Option text =
          command.option(std::string(verb.text), "", "", request->order.text, cli::text);
      if (verb.text != Verb::reason && verb.text != Verb::notice) text.required();
    }
    if (verb.takes_term) {
      command.option("--for", "TIME", "For that long only, as in 30m or 7d [for good]",
                     request->order.term, [](std::string_view text) {
                       return parse_term(text).map([text](Millis) { return std::string(text); });
                     });
    }
    add_shared_options(command, *request);
    command.runs([request, &verb] { return request->run(verb); });
  }
  cli::Command whole_class =
      admin.subcommand("add-class", "Register a name for each line of a file, and print the tokens",
                       std::string(start) + "add-class class.txt > tokens.csv");
  whole_class.option("FILE", "", "One student a line", request->order.target, cli::text).required();
  whole_class.flag("--links", request->with_links, "Add a sign-in link for each student");
  arguments->add_folder_options(whole_class, folder_help);
  whole_class.runs([request] {
    request->arguments->read_config_file();
    const bool all_new =
        add_class(request->arguments->data_folder(), request->order.target, request->with_links);
    return all_new ? cli::exit_done : cli::exit_failed;
  });
}

}  // namespace inarow::server
