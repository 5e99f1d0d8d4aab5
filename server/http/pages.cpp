#include "server/http/pages.hpp"

#include <algorithm>
#include <array>

#include "server/http/page_files.hpp"

namespace inarow::server {
namespace {

std::string content_type_of(std::string_view name) {
  if (name.ends_with(".svg")) return "image/svg+xml";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  return "text/html; charset=utf-8";
}

/// `/`, `/SECTION` or `/SECTION/NAME`, as page/main.js knows them.
bool is_page(std::string_view path) {
  constexpr std::array<std::string_view, 6> sections{
      "/", "/games", "/live-games", "/leaderboards", "/players", "/tournaments"};
  return std::ranges::count(path, '/') <= 2 &&
         std::ranges::count(sections, path.substr(0, path.find('/', 1))) == 1;
}

}  // namespace

HttpResponse page_at(const HttpRequest& request) {
  constexpr std::string_view folder = "/static/";
  std::string_view name;
  if (request.path.starts_with(folder)) name = std::string_view(request.path).substr(folder.size());
  if (is_page(request.path)) name = "index.html";
  for (const PageFile& file : page_files()) {
    if (file.name == name) return {200, content_type_of(name), std::string(file.text)};
  }
  return plain_text(404, "there is no such page; start from /");
}

}  // namespace inarow::server
