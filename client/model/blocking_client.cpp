#include "client/model/blocking_client.hpp"

#include <stdexcept>

#include "common/cli/command_line.hpp"

namespace inarow::client {
namespace {

ClientOptions in_a_hurry(ClientOptions options) {
  options.patience = std::chrono::seconds{30};
  return options;
}

}  // namespace

BlockingClient::BlockingClient(ClientOptions options)
    : client_(loop_, *this, in_a_hurry(std::move(options))) {}

v1::ServerMessage BlockingClient::ask(v1::ClientMessage request) {
  v1::ServerMessage answer;
  client_.session().request(std::move(request), [&](const Session::Reply& reply) {
    if (!reply) return on_failed(reply.error());
    answer = **reply;
    loop_.stop();
  });
  loop_.run();
  return answer;
}

void BlockingClient::read_pages(const RequestFor& request_for, const OnPage& on_page) {
  std::string cursor;
  while (true) {
    std::string next = on_page(ask(request_for({cursor, max_page_size})));
    if (next.empty()) return;
    if (next == cursor) throw std::runtime_error("the server's list goes round in a circle");
    cursor = std::move(next);
  }
}

void BlockingClient::on_passed_over(const std::string& text) {
  cli::print_error("inarow: " + text);
}

void BlockingClient::on_failed(const Refusal& cause) { throw std::runtime_error(cause.reason); }

}  // namespace inarow::client
