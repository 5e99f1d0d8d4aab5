#pragma once

#include <csignal>

#include "tests/e2e/listening_host.hpp"
#include "tests/e2e/under_play.hpp"

namespace inarow::test {

/// The real programs beside a PostgreSQL of their own, which has the empty database `games`.
class Cluster : public UnderPlay {
 protected:
  static constexpr const char* password = "s3cret-pw";

  void SetUp() override;
  void TearDown() override;

  void start_database();
  /// SIGINT is a clean stop, and SIGQUIT as a crash.
  void stop_database(int signal);
  /// As its owner, in `games`.
  void execute(const std::string& script) const;

  /// By way of the socket in that folder, or else the database's own.
  std::string url(const std::string& socket_folder = "") const;
  /// Server 1 or 2, at the ports below.
  Process& start_server(int number, const Words& options = {});

  /// Host 1 and 2 are the servers, and 3 is in front of them. Each has its `listening_host`, on
  /// ports that are kept from other tests.
  std::string games_port(int number) const { return at(number, 0); }
  std::string page_port(int number) const { return at(number, 1); }
  std::string metrics_port(int number) const { return at(number, 2); }

  /// The whole answer, or nothing if the connection ends without one.
  static std::string get(const std::string& where, const std::string& path);

  TempFolder database_folder;

 private:
  std::string at(int number, int port) const;

  std::array<RawListener, 3> reserved_;
  std::optional<Process> database_;
};

}  // namespace inarow::test
