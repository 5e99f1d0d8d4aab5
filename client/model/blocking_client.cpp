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

void BlockingClient::run_until(const std::function<bool()>& done) {
  while (!done()) {
    if (failure_) throw std::runtime_error(failure_->reason);
    loop_.run();
  }
}

const v1::Welcome& BlockingClient::welcome() {
  run_until([this] { return welcome_.has_value(); });
  return *welcome_;
}

bool BlockingClient::is_welcome() {
  run_until([this] { return welcome_ || failure_; });
  return welcome_.has_value();
}

Refusable<v1::ServerMessage> BlockingClient::try_to_ask(v1::ClientMessage request) {
  std::optional<Refusable<v1::ServerMessage>> answer;
  client_.session().request(std::move(request), [&](const Session::Reply& reply) {
    answer = reply.map([](const v1::ServerMessage* message) { return *message; });
    loop_.stop();
  });
  run_until([&answer] { return answer.has_value(); });
  return std::move(*answer);
}

v1::ServerMessage BlockingClient::ask(v1::ClientMessage request) {
  auto answer = try_to_ask(std::move(request));
  if (!answer) throw std::runtime_error(answer.error().reason);
  return std::move(*answer);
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

void BlockingClient::on_online(const v1::Welcome& welcome, bool /*again*/) {
  welcome_ = welcome;
  loop_.stop();
}

void BlockingClient::on_failed(const Refusal& cause) {
  failure_ = cause;
  loop_.stop();
}

}  // namespace inarow::client
