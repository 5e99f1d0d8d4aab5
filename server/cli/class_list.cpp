#include "server/cli/class_list.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <vector>

#include "common/cli/command_line.hpp"
#include "common/identity/name.hpp"
#include "common/identity/secret.hpp"
#include "common/record/text_input.hpp"
#include "common/text/csv.hpp"
#include "common/text/unicode.hpp"
#include "server/admin/admin_socket.hpp"
#include "server/cli/operator_link.hpp"

namespace inarow::server {
namespace {

struct Student {
  std::string line;
  std::string name;
};

std::vector<Student> read_class(const std::string& list) {
  const std::string file = printable(list);
  std::ifstream stream(list, std::ios::binary);
  if (!stream || std::filesystem::is_directory(list))
    throw std::runtime_error("cannot read " + file);
  TextInput input(stream);
  std::vector<Student> students;
  for (; input.skip_to_content(); input.skip_rest()) {
    const std::string line(trimmed(input.rest()));
    if (line.find("\uFFFD") != std::string::npos) {
      throw std::runtime_error(fmt::format("{}:{}: this is not UTF-8. Save the list as UTF-8 text",
                                           file, input.line_number()));
    }
    // A spreadsheet writes an empty row as its separators.
    std::string name = mended_name(line, Name::max_characters);
    if (!name.empty()) students.push_back({line, std::move(name)});
  }
  if (const auto refusal = input.take_refusal()) {
    throw std::runtime_error(fmt::format("{}:{}: {}", file, refusal->line, refusal->message));
  }
  if (students.empty()) throw std::runtime_error(file + " has no name in it");
  return students;
}

}  // namespace

bool add_class(const std::filesystem::path& folder, const std::string& list, bool with_links) {
  const std::vector<Student> students = read_class(list);
  // So that a server which is not there is one error, and not one for each name.
  send_order(folder, {"bans"});
  cli::print_line(std::string(csv_start) + "student,name,token" + (with_links ? ",link" : ""));
  bool all_new = true;
  for (const auto& [line, name] : students) {
    // A letter in front keeps it text in a spreadsheet.
    const std::string token = "token" + make_token();
    try {
      send_order(folder, {"add", name, token});
    } catch (const std::runtime_error& error) {
      cli::print_error(fmt::format("inarow-server: {}: {}", printable(line), error.what()));
      all_new = false;
      continue;
    }
    std::string row = fmt::format("{},{},{}", csv_text(line), csv_text(name), token);
    if (with_links) {
      const OrderWords order{"link", name, make_token()};
      row += "," + csv_text(link_made_by(order, send_order(folder, order)).shortest());
    }
    cli::print_line(row);
  }
  return all_new;
}

}  // namespace inarow::server
