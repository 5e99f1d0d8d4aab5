#include "server/cli/configuration.hpp"

#include <algorithm>

#include "common/io/address/page_link.hpp"
#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

Parsed<Address> parse_listen(std::string_view text) {
  auto address = Address::parse(text);
  if (!address) return address;
  if (!address->code.empty()) return failure("an address to listen on ends with its port");
  if (to_int(address->host)) {
    return failure("a port alone is not an address: use 127.0.0.1:" + address->host +
                   ", or [::]:" + address->host + " for all interfaces");
  }
  return address;
}

Parsed<Address> parse_plain(std::string_view text, const char* advice) {
  auto address = parse_listen(text);
  if (address && address->tls) return failure(advice);
  return address;
}

Parsed<Address> parse_metrics(std::string_view text) { return parse_plain(text, "use host:port"); }

Parsed<Address> parse_http(std::string_view text) {
  if (!PageLink::looks_like_one(text))
    return parse_plain(text, "use host:port, or https://host:port");
  return PageLink::parse(text).and_then([](const PageLink& link) -> Parsed<Address> {
    if (link.path == "/" && link.site.code.empty()) return link.site;
    return failure("an address to listen on ends with its port. A path belongs in --public-url");
  });
}

Parsed<std::string> parse_public_url(std::string_view text) {
  return PageLink::parse(text).map([](PageLink link) {
    link.site.code.clear();
    return link.text();
  });
}

Parsed<bool> parse_truth(std::string_view text) {
  if (text == "true" || text == "false") return text == "true";
  return failure("use true or false");
}

Parsed<std::string> parse_key(std::string_view text) {
  if (text.empty()) return failure("the key is empty. To ask for none, leave the setting out");
  return std::string(text);
}

Parsed<Millis> parse_lease(std::string_view text) {
  auto term = parse_duration(text);
  if (term && (*term < std::chrono::seconds{1} || *term > std::chrono::minutes{10})) {
    return failure("use a time from 1s to 10m");
  }
  return term;
}

Parsed<bool> parse_is_closed(std::string_view text) {
  const std::string word = ascii_lower(text);
  if (word == "open" || word == "closed") return word == "closed";
  return failure("use open or closed. To ask for a key, set registration-key");
}

Parsed<bool> parse_is_for_moderators(std::string_view text) {
  const std::string word = ascii_lower(text);
  if (word == "anyone" || word == "moderators") return word == "moderators";
  return failure("use anyone or moderators");
}

/// A parser of up to `most` characters, which `clean` makes safe to show.
auto text_of_up_to(std::size_t most, std::string (*clean)(std::string_view, std::size_t)) {
  return [most, clean](std::string_view text) -> Parsed<std::string> {
    if (count_characters(text) <= most) return std::string(trimmed(clean(text, most)));
    return failure("use at most " + std::to_string(most) + " characters");
  };
}

}  // namespace

Parsed<std::filesystem::path> parse_path(std::string_view text) {
  if (text.empty()) return failure("the path is empty");
  if (sql::DatabaseUrl::looks_like_one(text)) {
    return failure("that is a URL, and not a path. One of PostgreSQL goes with --database");
  }
  return text;
}

SettingList Configuration::settings() {
  using cli::into;
  using enum Setting::Kind;
  const auto add_to = [](std::vector<Subnet>& ranges) {
    return [&ranges](std::string_view range) {
      return Subnet::parse(range).map([&ranges](Subnet read) { ranges.push_back(read); });
    };
  };
  Site& site = server.core.site;
  const auto offer_game = [&site](std::string_view game) {
    return Ruleset::parse(game).map([&site](const Ruleset& rules) {
      if (std::ranges::count(site.games, rules) == 0) site.games.push_back(rules);
    });
  };
  SettingList all{
      {"listen", "ADDRESS",
       "Where to serve: [tls://]host:port; port 0 picks a free one [127.0.0.1:7878]",
       into(server.listen, parse_listen)},
      {"data", "DIR", "The folder for the database [~/.local/share/inarow/server]",
       into(data, parse_path), path},
      {"database", "URL",
       "Keep everything in PostgreSQL, and stand by while another server holds it [none]",
       into(database, sql::DatabaseUrl::parse)},
      {"lease", "TIME", "How long a standby waits for a server that has fallen silent [10s]",
       into(lease, parse_lease), number},
      {"cert", "FILE", "A certificate chain in PEM, read again on SIGHUP [a self-signed one]",
       into(cert, parse_path), path},
      {"key-file", "FILE", "The private key of --cert, in PEM", into(key_file, parse_path), path},
      {"http", "HOST:PORT",
       "Serve the web page, /healthz and /metrics there; after https://, with --cert",
       into(http, parse_http)},
      {"public-url", "URL", "The page's link, if a proxy or another name stands in front of it",
       into(web.public_url, parse_public_url)},
      {"proxy", "CIDR", "Proxies whose X-Forwarded-For gives a client's address",
       add_to(web.proxies), list},
      {"proxy-protocol", "CIDR", "TCP proxies whose PROXY header gives a client's address",
       add_to(server.tcp_proxies), list},
      {"metrics", "HOST:PORT", "Serve /metrics there, and not with the page",
       into(web.metrics_listen, parse_metrics)},
      {"watch-only", "", "Nobody can sign in or play on the page [false]",
       into(web.play,
            [](std::string_view text) { return parse_truth(text).map(std::logical_not()); }),
       flag},
      {"house", "", "Run the computer beside the server, to play and to review games [false]",
       into(house, parse_truth), flag},
      {"registration", "WHO", "Who may take a new name: open (anyone) or closed [open]",
       into(server.core.registration.closed, parse_is_closed)},
      {"registration-key", "KEY", "A key that a new name needs, which players give with --key",
       into(server.core.registration.key, parse_key)},
      {"site-name", "TEXT", "The server's name, on the page and in the terminal's lobby [inarow]",
       into(site.name, text_of_up_to(60, printable))},
      {"welcome", "TEXT", "What newcomers read first, such as the rules of the club [none]",
       into(site.welcome, text_of_up_to(max_welcome_characters, printable_lines)), lines},
      {"games", "GAME", "A game for menus to offer; the first is the default [the presets]",
       offer_game, list},
      {"listed-tournaments", "WHO", "Who may list a tournament: anyone or moderators [anyone]",
       into(site.moderators_list_tournaments, parse_is_for_moderators)},
      {"rated-tournaments", "WHO", "Who may make a rated one: anyone or moderators [anyone]",
       into(site.moderators_rate_tournaments, parse_is_for_moderators)},
      {"trust", "CIDR", "Addresses exempt from the limits per address and on rates",
       add_to(server.trusted), list},
      {"log-level", "LEVEL", "debug, info, warning, error or off [info]",
       into(log_level, parse_log_level)},
      {"log-format", "FORMAT", "text or json [text]", into(log_format, parse_log_format)}};
  add_limit_options(all, server.core.limits);
  return all;
}

Parsed<void> Configuration::check() const {
  if (cert.empty() != key_file.empty()) {
    return failure(
        "--cert and --key-file go together. Give both, or neither for a self-signed certificate");
  }
  if (http && http->tls && cert.empty()) {
    return failure("HTTPS needs a certificate that browsers trust. Give --cert and --key-file");
  }
  if (!http && (web.metrics_listen || !web.public_url.empty() || !web.proxies.empty())) {
    return failure("--metrics, --public-url and --proxy are of no use without --http");
  }
  if (!cert.empty() && !server.listen.tls && !(http && http->tls)) {
    return failure("a certificate is of no use on a plain address. Use --listen tls://" +
                   server.listen.endpoint());
  }
  if (std::error_code unknown; exists(data, unknown) && !is_directory(data, unknown)) {
    return failure(data.string() + " is not a folder. Choose another with --data");
  }
  if (server.core.registration.closed && !server.core.registration.key.empty()) {
    return failure("a registration key is of no use while registration is closed. Remove one");
  }
  if (http && http->port != 0 && http->endpoint() == server.listen.endpoint()) {
    return failure("--http and --listen are both " + http->endpoint() + ". Give each its own port");
  }
  return {};
}

std::optional<Certificate> Configuration::load_certificate() const {
  if (cert.empty()) return std::nullopt;
  auto certificate = Certificate::load(cert, key_file);
  if (!certificate) throw std::runtime_error(certificate.error() + ". Check --cert and --key-file");
  return std::move(*certificate);
}

}  // namespace inarow::server
