#include "server/cli/config_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

Parsed<std::string> config_text(const std::filesystem::path& path) {
  // toml++ recurses on each part of a dotted key, so this bounds its stack too.
  constexpr std::size_t most_bytes = 32U << 10U;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  std::string text(most_bytes + 1, '\0');
  if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    return failure(ascii_lower(std::generic_category().message(errno)) + ". Check --config");
  }
  if (text.size() > most_bytes) return failure("it is larger than 32 KiB. Check --config");
  if (text.find('\0') != std::string::npos) {
    return failure("it is not text in UTF-8. Save it in that encoding");
  }
  return text;
}

/// Equal for `max-games`, `max_games` and `MaxGames`.
std::string bare_letters(std::string_view name) {
  std::string letters = ascii_lower(name);
  std::erase_if(letters, [](char c) { return !is_letter(c); });
  return letters;
}

std::string unknown_key(std::string_view key, const toml::node& value,
                        const SettingList& settings) {
  if (value.is_table()) {
    return fmt::format("unknown section {}. This file has none: put its keys at the top level",
                       in_quotes(key));
  }
  const auto like = std::ranges::find(
      settings, bare_letters(key), [](const Setting& known) { return bare_letters(known.name); });
  return fmt::format("unknown key {}. {}", in_quotes(key),
                     like != settings.end() ? "Write it as " + like->name
                                            : "The keys are the flags in inarow-server --help");
}

/// As its flag would have it. A relative path starts from `folder`.
Parsed<std::string> text_of(const Setting& setting, const toml::node& value,
                            const std::filesystem::path& folder) {
  if (setting.kind == Setting::Kind::flag) {
    if (!value.is_boolean()) return failure("the value must be true or false, without quotes");
    return value.as_boolean()->get() ? "true" : "false";
  }
  const bool numeric = setting.kind == Setting::Kind::number;
  if (numeric && value.is_integer()) return std::to_string(value.as_integer()->get());
  if (numeric && value.is_floating_point()) {
    return fmt::format("{}", value.as_floating_point()->get());
  }
  if (!value.is_string()) {
    return failure(fmt::format("the value must be {}\"{}\", in quotes",
                               numeric ? "a number or " : "", setting.placeholder));
  }
  const std::string& text = value.as_string()->get();
  if (setting.kind == Setting::Kind::lines) return text;
  if (printable(text, text.size()) != text) return failure("the value has a control character");
  if (setting.kind != Setting::Kind::path || text.empty()) return text;
  if (text.starts_with('~')) return failure("only a shell knows ~. Write the whole path");
  return text.find("://") == text.npos ? (folder / text).string() : text;
}

}  // namespace

void read_config_file(const std::filesystem::path& path, const SettingList& settings) {
  const auto text = config_text(path);
  if (!text)
    throw std::runtime_error(fmt::format("cannot read {}: {}", path.string(), text.error()));
  const auto wrong = [&path](const toml::source_region& where, const std::string& what) {
    return std::runtime_error(fmt::format("{}:{}: {}", path.string(), where.begin.line,
                                          printable(without_secrets(what))));
  };
  toml::table table;
  try {
    table = toml::parse(*text);
  } catch (const toml::parse_error& error) {
    throw wrong(error.source(),
                fmt::format("this is not TOML ({}). Write each key once, as in: grace = \"1m\"",
                            error.description()));
  }
  // The table is in order of name, and the mistake to report is the first in the file.
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
  std::ranges::sort(entries, {},
                    [](const auto& entry) { return entry.first->source().begin.line; });
  for (const auto& [key, value] : entries) {
    const auto setting = std::ranges::find(settings, key->str(), &Setting::name);
    if (setting == settings.end())
      throw wrong(key->source(), unknown_key(key->str(), *value, settings));
    const auto read = [&](const toml::node& one) {
      const auto done = text_of(*setting, one, path.parent_path()).and_then(setting->read);
      if (!done) throw wrong(one.source(), setting->name + ": " + done.error());
    };
    if (setting->kind == Setting::Kind::list && value->is_array()) {
      for (const toml::node& element : *value->as_array()) read(element);
    } else {
      read(*value);
    }
  }
}

}  // namespace inarow::server
