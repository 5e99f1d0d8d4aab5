#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "server/cli/commands.hpp"
#include "server/cli/draft_folder.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/transfer.hpp"
#include "server/store/upkeep.hpp"

namespace inarow::server {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t copy_interrupted = 0;

void stop_if_interrupted() {
  if (copy_interrupted != 0) throw std::runtime_error("interrupted");
}

/// Where a server's data is: in PostgreSQL, or else in a folder.
struct DataPlace {
  static Parsed<DataPlace> parse(std::string_view text) {
    if (sql::DatabaseUrl::looks_like_one(text)) {
      return sql::DatabaseUrl::parse(text).map([](const auto& url) { return DataPlace{{}, url}; });
    }
    return parse_path(text).map([](const fs::path& path) { return DataPlace{path}; });
  }

  std::string name() const { return database ? database->name() : folder.string(); }
  sql::Login login() const {
    return {.url = *database, .gives_up = [] { return copy_interrupted != 0; }};
  }
  fs::path file() const { return DataFolder::database_in(folder); }

  fs::path folder;
  std::optional<sql::DatabaseUrl> database;
};

/// Empty if the folder has none.
std::string certificate_in(const fs::path& folder) {
  const fs::path file = Certificate::file_in(folder);
  if (!fs::exists(file)) return {};
  if (const auto usable = Certificate::load(file, file); !usable) {
    throw std::runtime_error(usable.error());
  }
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

struct CopyRequest {
  DataPlace from;
  DataPlace to;
  bool is_backup = false;

  void copy_to_folder() const {
    // Without a separator at its end, so that the draft lies beside it and not in it.
    fs::path target = fs::weakly_canonical(fs::absolute(to.folder));
    if (!target.has_filename()) target = target.parent_path();
    if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
      throw std::invalid_argument(
          fmt::format("{} already exists, and a {} never overwrites. Name a new folder", to.name(),
                      is_backup ? "backup" : "copy"));
    }
    const DraftFolder draft(target);
    const fs::path file = DataFolder::database_in(draft.path());
    std::string certificate;
    if (from.database) {
      certificate = copy_from_postgres(from.login(), file);
    } else {
      copy_database(from.file(), file, stop_if_interrupted);
      certificate = certificate_in(from.folder);
    }
    if (!certificate.empty()) {
      const auto error = publish_file(Certificate::file_in(draft.path()), certificate);
      if (error) throw std::system_error(error);
    }
    draft.publish();
  }

  void copy_to_database() const {
    const std::string certificate = certificate_in(from.folder);
    if (!is_outdated(from.file())) {
      return copy_to_postgres(from.file(), certificate, to.login());
    }
    // The folder stays as its own version can open it.
    const DraftFolder scratch(fs::temp_directory_path() / "inarow");
    const fs::path upgraded = DataFolder::database_in(scratch.path());
    copy_database(from.file(), upgraded, stop_if_interrupted);
    const Store migrated(upgraded, Store::Durability::crash);
    copy_to_postgres(upgraded, certificate, to.login());
  }

  void check(std::optional<DataFolder::Use> use) const {
    if (from.database && to.database) {
      throw std::invalid_argument(
          "FROM and TO are both databases. Copy by way of a folder, or use pg_dump");
    }
    if (use == DataFolder::Use::shared) {
      throw std::invalid_argument(
          fmt::format("the server of {} keeps its data in PostgreSQL. Give {}", from.name(),
                      is_backup ? "its configuration with --config" : "the database's URL"));
    }
    if (!from.database && !fs::is_regular_file(from.file())) {
      throw std::invalid_argument(fmt::format("{} holds no inarow.db. Give the server's folder {}",
                                              from.name(), is_backup ? "with --data" : "as FROM"));
    }
  }

  int run() const {
    // So that these end the copy by an exception, which removes the draft.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      std::signal(number, [](int) { copy_interrupted = 1; });
    }
    const auto failed = [this](const std::string& cause) {
      const bool has_advice = copy_interrupted == 0 && !from.database && !to.database;
      return std::runtime_error(fmt::format("cannot {} {} to {}: {}. No copy was made{}",
                                            is_backup ? "back up" : "copy", from.name(), to.name(),
                                            cause, has_advice ? "; check both folders" : ""));
    };
    bool in_use = false;
    try {
      const auto use = from.database ? std::nullopt : DataFolder::use_of(from.folder);
      check(use);
      in_use = from.database ? is_served(from.login()) : use.has_value();
      to.database ? copy_to_database() : copy_to_folder();
    } catch (const std::system_error& error) {
      throw failed(ascii_lower(error.code().message()));
    } catch (const std::runtime_error& error) {
      throw failed(error.what());
    }
    cli::print_line(
        fmt::format("{} {} to {}", is_backup ? "backed up" : "copied", from.name(), to.name()));
    if (in_use && !is_backup) {
      cli::print_error("inarow-server: a server is still using " + from.name() +
                       ", and what it stores from now on is not in the copy");
    }
    return cli::exit_done;
  }
};

}  // namespace

void add_backup_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments) {
  const auto request = std::make_shared<CopyRequest>(CopyRequest{.is_backup = true});
  cli::Command command =
      program.subcommand("backup", "Copy a server's data, even while games are being played",
                         "inarow-server backup --data /var/lib/inarow /var/backups/inarow-monday");
  arguments->add_folder_options(command, "The server's data folder");
  command
      .option("DEST", "", "A new folder, which can then be given to --data", request->to.folder,
              parse_path)
      .required();
  command.runs([request, arguments] {
    if (arguments->config_file.empty() && arguments->configuration.data.empty()) {
      cli::print_error(
          "inarow-server: --data is required, or --config\nTry 'inarow-server backup --help'.");
      return cli::exit_usage;
    }
    arguments->read_config_file();
    request->from.folder = arguments->data_folder();
    if (!arguments->given.contains("data"))
      request->from.database = arguments->configuration.database;
    return request->run();
  });
}

void add_copy_command(cli::Command& program) {
  const auto request = std::make_shared<CopyRequest>();
  cli::Command command =
      program.subcommand("copy", "Copy a server's data from its folder to PostgreSQL, or back",
                         "inarow-server copy /var/lib/inarow postgresql://inarow@db/inarow");
  command
      .option("FROM", "", "A data folder, or a postgresql:// URL", request->from, DataPlace::parse)
      .required();
  command
      .option("TO", "", "The URL of an empty database, or a new folder", request->to,
              DataPlace::parse)
      .required();
  command.runs([request] { return request->run(); });
}

}  // namespace inarow::server
