#include "server/cli/arguments.hpp"

#include "common/identity/home.hpp"
#include "server/cli/config_file.hpp"

namespace inarow::server {
namespace {

void add_flag(cli::Command& command, const Setting& setting, std::set<std::string>& given) {
  const std::string name = "--" + setting.name;
  const auto read = [&given, setting](std::string_view text) {
    given.insert(setting.name);
    return setting.read(text);
  };
  cli::Option option = setting.kind == Setting::Kind::flag
                           ? command.flag(name, setting.help, read)
                           : command.option(name, setting.placeholder, setting.help, read);
  option.group(setting.group);
  if (setting.kind == Setting::Kind::list) option.repeatable();
}

}  // namespace

void Arguments::add_all_options(cli::Command& command) {
  command.option("--config", "FILE", "TOML whose keys are the flags below; flags override it",
                 config_file, parse_path);
  for (const Setting& setting : configuration.settings()) add_flag(command, setting, given);
}

void Arguments::add_folder_options(cli::Command& command, const std::string& help) {
  add_flag(command, {"data", "DIR", help, cli::into(configuration.data, parse_path)}, given);
  command.option("--config", "FILE", "Take the folder from the server's configuration", config_file,
                 parse_path);
}

void Arguments::read_config_file() {
  if (config_file.empty()) return;
  Configuration overridden;
  const SettingList discarding = overridden.settings();
  SettingList settings = configuration.settings();
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (given.contains(settings[i].name)) settings[i] = discarding[i];
  }
  server::read_config_file(config_file, settings);
}

std::filesystem::path Arguments::data_folder() const {
  return configuration.data.empty() ? user_folder() / "server" : configuration.data;
}

}  // namespace inarow::server
