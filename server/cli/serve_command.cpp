#include <fmt/format.h>

#include "server/cli/commands.hpp"
#include "server/cli/house_keeper.hpp"
#include "server/cli/service.hpp"

namespace inarow::server {
namespace {

int check_config(const Configuration& configuration) {
  if (const auto certificate = configuration.load_certificate()) {
    if (const auto dates = certificate->check_dates(); !dates) {
      throw std::runtime_error(
          fmt::format("{}: {}. Renew it", configuration.cert.string(), dates.error()));
    }
  }
  if (configuration.house) HouseKeeper::find_program();
  cli::print_line("the configuration is valid");
  return cli::exit_done;
}

int run_server(Arguments& arguments, bool check_only) {
  arguments.read_config_file();
  Configuration& configuration = arguments.configuration;
  if (const auto valid = configuration.check(); !valid) throw std::runtime_error(valid.error());
  if (check_only) return check_config(configuration);
  open_journal(configuration.log_level, configuration.log_format);
  try {
    configuration.data = arguments.data_folder();
    Service(configuration).run();
    return cli::exit_done;
  } catch (const std::exception& error) {
    // Whatever collects the log must be able to read its most important line.
    if (configuration.log_format != LogFormat::json || configuration.log_level == LogLevel::off) {
      throw;
    }
    journal(LogLevel::error, error.what());
    return cli::exit_failed;
  }
}

}  // namespace

void add_serve_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments) {
  const auto check_only = std::make_shared<bool>();
  program.flag("--check-config", *check_only, "Check the settings and the certificate, and exit");
  arguments->add_all_options(program);
  program.runs([arguments, check_only] { return run_server(*arguments, *check_only); });
}

}  // namespace inarow::server
