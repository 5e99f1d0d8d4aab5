#include "server/admin/admin_socket.hpp"

#include <asio/io_context.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>
#include <fmt/format.h>
#include <sys/stat.h>

#include <iterator>
#include <tuple>

#include "common/identity/secret.hpp"
#include "common/text/json.hpp"

namespace inarow::server {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Local = asio::local::stream_protocol;

constexpr const char* socket_name = "admin.socket";

/// The socket in a folder. An address holds only about 100 bytes, so a longer path is reached
/// through a link, for as long as this lives.
class SocketAddress {
 public:
  explicit SocketAddress(const fs::path& folder) : path_(folder / socket_name) {
    if (path_.native().size() < sizeof sockaddr_un::sun_path) return;
    link_ = "/tmp/inarow-" + base32(secure_random(), 12);
    fs::create_directory_symlink(fs::absolute(folder), link_);
    path_ = link_ / socket_name;
  }
  ~SocketAddress() {
    std::error_code ignored;
    fs::remove(link_, ignored);
  }

  Local::endpoint endpoint() const { return path_.string(); }

 private:
  fs::path path_;
  fs::path link_;
};

/// Tells one file from the next of the same name.
ino_t inode_of(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

Json json_of(const Parsed<Report>& report) {
  if (!report) return {{"error", report.error()}};
  Json rows = Json::array();
  for (const auto& row : report->rows) {
    Json& values = rows.emplace_back(Json::array());
    for (const auto& cell : row)
      std::visit([&](const auto& each) { values.push_back(each); }, cell);
  }
  return {{"message", report->message},
          {"columns", report->columns},
          {"rows", rows},
          {"next", report->next},
          {"page", report->page}};
}

struct Visit {
  Local::socket socket;
  std::string text;
};

void answer(const std::shared_ptr<Visit>& visit, const AdminSocket::Handler& handler) {
  const Json request = Json::parse(visit->text, nullptr, false);
  if (!request.is_object()) return;
  const auto field = [&request](const char* key) {
    const auto found = request.find(key);
    return found != request.end() && found->is_string() ? found->get<std::string>() : "";
  };
  const auto reply = [visit](const Parsed<Report>& report) {
    visit->text = json_line(json_of(report));
    asio::async_write(visit->socket, asio::buffer(visit->text),
                      [visit](asio::error_code, std::size_t) {});
  };
  const auto order = read_order({field("verb"), field("target"), field("text"), field("term")});
  order ? handler(*order, reply) : reply(failure(order.error()));
}

}  // namespace

struct AdminSocket::Parts : std::enable_shared_from_this<Parts> {
  Parts(EventLoop& loop, fs::path where, Handler on_order)
      : path(std::move(where)),
        handler(std::move(on_order)),
        acceptor(loop.context()),
        retry(loop, [this] { accept(); }) {}

  fs::path path;
  ino_t inode = 0;
  Handler handler;
  Local::acceptor acceptor;
  Timer retry;

  void accept() {
    acceptor.async_accept([weak = weak_from_this()](asio::error_code error, Local::socket socket) {
      const auto self = weak.lock();
      if (!self) return;
      // Such as for want of a descriptor, which would otherwise make this spin.
      if (error) return self->retry.set(EventLoop::now() + Millis{100});
      self->accept();
      const auto visit = std::make_shared<Visit>(Visit{std::move(socket)});
      asio::async_read(visit->socket, asio::dynamic_buffer(visit->text, 1U << 16U),
                       [weak, visit](asio::error_code /*end*/, std::size_t /*size*/) {
                         if (const auto parts = weak.lock()) answer(visit, parts->handler);
                       });
    });
  }
};

AdminSocket::AdminSocket(EventLoop& loop, const fs::path& folder, Handler handler)
    : parts_(std::make_shared<Parts>(loop, folder / socket_name, std::move(handler))) {
  try {
    fs::remove(parts_->path);
    parts_->acceptor.open();
    parts_->acceptor.bind(SocketAddress(folder).endpoint());
    // Nobody can connect before `listen`, so the mode is in place in time.
    fs::permissions(parts_->path, fs::perms::owner_read | fs::perms::owner_write);
    parts_->acceptor.listen();
    parts_->inode = inode_of(parts_->path);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot make " + parts_->path.string());
  }
  parts_->accept();
}

AdminSocket::~AdminSocket() {
  // A standby with the same folder may have taken over already.
  std::error_code ignored;
  if (inode_of(parts_->path) == parts_->inode) fs::remove(parts_->path, ignored);
}

Json send_order(const fs::path& folder, const OrderWords& words) {
  Local::iostream server;
  server.expires_after(std::chrono::seconds{30});
  server.connect(SocketAddress(folder).endpoint());
  if (server.error() == asio::error::access_denied ||
      server.error() == asio::error::no_permission) {
    throw std::runtime_error(fmt::format(
        "only the owner of {} may give orders. Run this as that user", folder.string()));
  }
  if (!server) {
    throw std::runtime_error(
        fmt::format("no server is running on {}, or it is standing by. Start it, or give its "
                    "folder with --data",
                    folder.string()));
  }
  server << json_line(Json{{"verb", words.verb},
                           {"target", words.target},
                           {"text", words.text},
                           {"term", words.term}})
         << std::flush;
  asio::error_code ignored;
  std::ignore = server.socket().shutdown(Local::socket::shutdown_send, ignored);
  Json answer = Json::parse(std::string(std::istreambuf_iterator(server), {}), nullptr, false);
  if (!answer.is_object()) {
    throw std::runtime_error("the server did not answer, and may or may not have done it");
  }
  if (answer.contains("error")) throw std::runtime_error(answer.at("error").get<std::string>());
  return answer;
}

}  // namespace inarow::server
