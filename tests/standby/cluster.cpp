#include "tests/standby/cluster.hpp"

#include "server/sql/postgres.hpp"

namespace inarow::test {
namespace {

constexpr const char* postgres_script = INAROW_SOURCE "/scripts/lib/postgres";

std::unique_ptr<server::sql::Connection> connect_to(const std::string& url) {
  return server::sql::connect({server::sql::DatabaseUrl::parse(url).value()});
}

}  // namespace

void Cluster::SetUp() {
  if (Process({postgres_script, "check"}, folder / "user").wait() != 0) {
    GTEST_SKIP() << "PostgreSQL is not installed";
  }
  start_database();
  const auto admin =
      connect_to("postgresql://tester@/postgres?host=" + database_folder.path().string());
  admin->execute(std::string("CREATE USER inarow PASSWORD '") + password + "'");
  admin->execute("CREATE DATABASE games OWNER inarow");
}

void Cluster::TearDown() {
  if (database_) stop_database(SIGQUIT);
}

void Cluster::start_database() {
  database_.emplace(Words{postgres_script, "serve", database_folder.path(), "-F"}, folder / "user")
      .await_error("ready to accept connections");
}

void Cluster::stop_database(int signal) {
  database_->signal(signal);
  database_->wait();
  database_.reset();
}

void Cluster::execute(const std::string& script) const { connect_to(url())->execute(script); }

std::string Cluster::url(const std::string& socket_folder) const {
  return std::string("postgresql://inarow:") + password + "@/games?host=" +
         (socket_folder.empty() ? database_folder.path().string() : socket_folder);
}

Process& Cluster::start_server(int number, const Words& options) {
  Words words{"inarow-server",      "--http",  page_port(number), "--metrics",
              metrics_port(number), "--trust", "127.0.0.1"};
  words.insert(words.end(), options.begin(), options.end());
  for (const auto& [flag, usual] :
       {std::pair("--database", url()), {"--listen", games_port(number)}}) {
    if (std::ranges::count(options, flag) == 0) words.insert(words.end(), {flag, usual});
  }
  return start(words, "operator");
}

std::string Cluster::at(int number, int port) const {
  const std::string reserved = reserved_.at(port).address();
  return listening_host(number) + reserved.substr(reserved.find(':'));
}

std::string Cluster::get(const std::string& where, const std::string& path) {
  const RawSocket socket(where);
  socket.send("GET " + path + " HTTP/1.0\r\n\r\n");
  std::string answer;
  for (std::string piece; !(piece = socket.read_some()).empty();) answer += piece;
  return answer;
}

}  // namespace inarow::test
