#include "server/http/pages.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "common/text/json.hpp"

namespace inarow::embedded {
/// What the build has made of client/web. Empty for a name that is not there.
std::string_view page_files(std::string_view name);
}  // namespace inarow::embedded

namespace inarow::server {
namespace {

/// `/`, `/SECTION` or `/SECTION/NAME`, as client/web/src/app.tsx knows them.
bool is_page(std::string_view path) {
  constexpr std::array<std::string_view, 14> sections{
      "/",           "/games",         "/live-games", "/leaderboards", "/players", "/tournaments",
      "/join",       "/together",      "/learn",      "/account",      "/analyse", "/puzzles",
      "/moderation", "/moderation-log"};
  return std::ranges::count(path, '/') <= 2 &&
         std::ranges::count(sections, path.substr(0, path.find('/', 1))) == 1;
}

// The page does not know under which path a proxy shows it, only how deep it is in the site.
HttpResponse index_for(const HttpRequest& request) {
  std::string html(embedded::page_files("index.html"));
  constexpr std::string_view base = "<base href=\"./";
  if (const std::size_t at = html.find(base); at != std::string::npos) {
    for (int level = 0; level < request.depth; ++level) html.insert(at + base.size(), "../");
  }
  return {200, "text/html; charset=utf-8", std::move(html)};
}

// The page passes on the site's name, which it has from its welcome.
HttpResponse manifest_named(const std::string& site) {
  auto manifest = nlohmann::json::parse(embedded::page_files("manifest.json"));
  if (!site.empty()) manifest["name"] = site;
  return {200, "application/manifest+json", json_line(manifest)};
}

std::string content_type_of(std::string_view name) {
  if (name.ends_with(".svg")) return "image/svg+xml";
  if (name.ends_with(".png")) return "image/png";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".json")) return "application/json";
  return name.ends_with(".js") ? "text/javascript; charset=utf-8" : "";
}

}  // namespace

HttpResponse page_at(const HttpRequest& request) {
  if (is_page(request.path)) return index_for(request);
  constexpr std::string_view folder = "/static/";
  const std::string name =
      request.path.starts_with(folder) ? request.path.substr(folder.size()) : "";
  const std::string type = content_type_of(name);
  const bool current = request.parameter("v") == embedded::page_files("version");
  // A tab that has been open since before an upgrade must not get a part that does not fit it.
  if (type.empty() || embedded::page_files(name).empty() ||
      (name.starts_with("more.") && !current)) {
    return plain_text(404, "there is no such page; start from /");
  }
  if (name == "manifest.json") return manifest_named(request.parameter("name"));
  const bool gzip = request.lists("accept-encoding", "gzip");
  HttpResponse response{200,
                        type,
                        std::string(embedded::page_files(gzip ? name + ".gz" : name)),
                        {{"Vary", "Accept-Encoding"}}};
  if (gzip) response.headers["Content-Encoding"] = "gzip";
  if (current) response.headers["Cache-Control"] = "public, max-age=31536000, immutable";
  return response;
}

bool has_page() { return !embedded::page_files("main.js").empty(); }

}  // namespace inarow::server
