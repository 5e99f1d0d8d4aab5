#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "common/identity/home.hpp"
#include "common/io/certificate.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/configuration.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/upkeep.hpp"

namespace inarow::server {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t backup_interrupted = 0;

/// A folder beside the destination, which takes that name once it is complete and is else removed.
class DraftFolder {
 public:
  explicit DraftFolder(fs::path destination) : destination_(std::move(destination)) {
    fs::create_directories(destination_.parent_path());
    std::string name = destination_.string() + ".partial-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
    path_ = name;
  }
  ~DraftFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;

  const fs::path& path() const { return path_; }

  void publish() const {
    sync_folder(path_);
    // The system refuses this if the destination has come to hold anything meanwhile.
    fs::rename(path_, destination_);
    sync_folder(destination_.parent_path());
  }

 private:
  fs::path destination_;
  fs::path path_;
};

void copy_certificate(const fs::path& from, const fs::path& to) {
  if (!fs::exists(from)) return;
  if (const auto usable = Certificate::load(from, from); !usable) {
    throw std::runtime_error(usable.error());
  }
  std::ostringstream text;
  text << std::ifstream(from, std::ios::binary).rdbuf();
  if (const auto error = publish_file(to, text.view())) throw std::system_error(error);
}

struct BackupRequest {
  fs::path data;
  fs::path destination;

  void copy() const {
    if (!fs::is_regular_file(DataFolder::database_in(data))) {
      throw std::invalid_argument(fmt::format(
          "{} holds no inarow.db. Give the server's folder with --data", data.string()));
    }
    // Without a separator at its end, so that the draft lies beside it and not in it.
    fs::path target = fs::weakly_canonical(fs::absolute(destination));
    if (!target.has_filename()) target = target.parent_path();
    if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
      throw std::invalid_argument(
          fmt::format("{} already exists, and a backup never overwrites. Name a new folder",
                      destination.string()));
    }
    const DraftFolder draft(target);
    copy_database(DataFolder::database_in(data), DataFolder::database_in(draft.path()), [] {
      if (backup_interrupted != 0) throw std::runtime_error("interrupted");
    });
    copy_certificate(Certificate::file_in(data), Certificate::file_in(draft.path()));
    draft.publish();
  }

  int run() const {
    // So that these end the copy by an exception, which removes the draft.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      std::signal(number, [](int) { backup_interrupted = 1; });
    }
    const auto failed = [this](const std::string& cause) {
      return std::runtime_error(fmt::format(
          "cannot back up {} to {}: {}. No copy was made{}", data.string(), destination.string(),
          cause, backup_interrupted != 0 ? "" : "; check both folders and the free space"));
    };
    try {
      copy();
    } catch (const std::system_error& error) {
      throw failed(ascii_lower(error.code().message()));
    } catch (const std::runtime_error& error) {
      throw failed(error.what());
    }
    cli::print_line(fmt::format("backed up {} to {}", data.string(), destination.string()));
    return cli::exit_done;
  }
};

}  // namespace

void add_backup_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments) {
  const auto request = std::make_shared<BackupRequest>();
  cli::Command command =
      program.subcommand("backup", "Copy a server's data, even while games are being played",
                         "inarow-server backup --data /var/lib/inarow /var/backups/inarow-monday");
  arguments->add_folder_options(command, "The server's data folder");
  command
      .option("DEST", "", "A new folder, which can then be given to --data", request->destination,
              parse_path)
      .required();
  command.runs([request, arguments] {
    if (arguments->config_file.empty() && arguments->configuration.data.empty()) {
      cli::print_error(
          "inarow-server: --data is required, or --config\nTry 'inarow-server backup --help'.");
      return cli::exit_usage;
    }
    arguments->read_config_file();
    request->data = arguments->data_folder();
    return request->run();
  });
}

}  // namespace inarow::server
