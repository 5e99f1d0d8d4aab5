#include "server/http/http_listener.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/io/tls_socket.hpp"
#include "server/gateway/errors.hpp"
#include "server/http/cookie.hpp"
#include "server/http/handshake.hpp"

namespace inarow::server {

class HttpListener::Visitor final : public Socket::Observer {
 public:
  Visitor(HttpListener& listener, std::uint64_t id, std::shared_ptr<Socket> socket)
      : listener_(listener),
        id_(id),
        socket_(std::move(socket)),
        address_(Subnet::origin_of(socket_->peer(), {}).address),
        deadline_(listener.loop_, [this] { give_up(); }) {
    deadline_.set(EventLoop::now() + limits().step_time);
    socket_->start(*this);
  }
  ~Visitor() {
    leave_queue();
    listener_.handshakes_.forget(id_);
    socket_->abort();
  }

  std::uint64_t id() const { return id_; }
  bool awaits_answer() const { return stage_ == Stage::waiting; }
  bool is_shaking_hands() const { return has_begun_tls_ && head_.empty(); }
  const std::string& address() const { return address_; }
  const HttpRequest& request() const { return request_; }
  std::size_t unread_bytes() { return socket_->queue({}); }

  bool is_in(const Queue& queue) const { return queue_ == &queue; }
  void join(Queue& queue) {
    queue_ = &queue;
    queue.rota.join(id_, address_);
  }
  void leave_queue() {
    if (Queue* const queue = std::exchange(queue_, nullptr)) queue->rota.forget(id_);
  }

  void reply(std::string_view bytes) {
    if (std::exchange(stage_, Stage::leaving) == Stage::leaving) return;
    leave_queue();
    deadline_.set(never);
    socket_->queue(bytes);
    socket_->close(limits().step_time);
  }

  void refuse(int status, std::string_view line) { reply(http_bytes(plain_text(status, line))); }

 private:
  enum class Stage : std::uint8_t { asking, waiting, leaving };

  const WebOptions& options() const { return listener_.site_.options; }
  const HttpLimits& limits() const { return listener_.site_.limits; }

  void on_bytes(std::string_view bytes) override {
    if (stage_ != Stage::asking) return;
    const std::size_t searched = head_.size() - std::min<std::size_t>(head_.size(), 2);
    head_ += bytes.substr(0, limits().head_bytes - head_.size());
    const std::size_t line_size = std::min(head_.find_first_of("\r\n"), head_.size());
    if (line_size > limits().line_bytes) return refuse(414, "the link is too long");
    // Such as a game client at the wrong port, which would otherwise wait for an answer.
    if (std::ranges::any_of(head_.substr(0, line_size), [](unsigned char c) { return c < ' '; })) {
      return refuse(400, "this port speaks plain HTTP");
    }
    if (head_.find("\n\r\n", searched) != std::string::npos ||
        head_.find("\n\n", searched) != std::string::npos) {
      on_head();
    } else if (head_.size() == limits().head_bytes) {
      refuse(431, "the request's headers are too large");
    }
  }

  void on_handshake_due(const HandshakeStep& step) override {
    has_begun_tls_ = true;
    listener_.handshakes_.add(id_, address_, step);
  }

  void on_head() {
    auto request = parse_request(head_);
    if (!request) return reply(http_bytes(request.error()));
    request_ = std::move(*request);
    const std::string client = client_of(request_, socket_->peer(), options().proxies);
    if (request_.path == "/ws" && listener_.site_.on_upgrade) return upgrade(client);
    if (request_.is_post)
      return reply(http_bytes(answer_with_cookie(request_, options().public_url)));
    address_ = Subnet::origin_of(client, {}).address;
    stage_ = Stage::waiting;
    // A client may close its half of the connection and still expect the answer.
    socket_->set_reading(false);
    deadline_.set(EventLoop::now() + limits().step_time);
    listener_.dispatch(*this);
  }

  void upgrade(const std::string& client) {
    auto answer = grant_websocket(request_, options().public_url);
    if (!answer) return reply(http_bytes(answer.error()));
    if (head_.find("\n\r\n") + 3 != head_.size()) {
      return refuse(400, "send nothing after the handshake until it has been answered");
    }
    listener_.site_.on_upgrade({socket_->hand_over(), std::move(*answer), client, !options().play,
                                options().listen.tls || is_secure(request_, client),
                                sign_in_of(request_), is_local_browser(request_, client)});
    listener_.visitors_.erase(std::uint64_t{id_});
  }

  void on_closed(const std::string& /*cause*/) override {
    listener_.visitors_.erase(std::uint64_t{id_});
  }

  void give_up() {
    awaits_answer() ? refuse(503, "the answer took too long; try again")
                    : refuse(408, "the request took too long to arrive");
  }

  HttpListener& listener_;
  std::uint64_t id_;
  std::shared_ptr<Socket> socket_;
  std::string address_;
  Queue* queue_ = nullptr;
  Timer deadline_;
  Stage stage_ = Stage::asking;
  bool has_begun_tls_ = false;
  std::string head_;
  HttpRequest request_;
};

HttpListener::HttpListener(HttpSite site)
    : site_(std::move(site)),
      handshakes_(loop_, [this](std::uint64_t id) { visitors_.erase(id); }) {
  try {
    acceptor_ = std::make_unique<Acceptor>(
        loop_, site_.options.listen, [this](SocketResult socket) { admit(std::move(socket)); },
        site_.options.tcp_proxies);
  } catch (const std::system_error& error) {
    throw CannotListen(fmt::format("cannot serve HTTP on {}: {}. Choose another address with {}",
                                   site_.options.listen.endpoint(),
                                   ascii_lower(error.code().message()), site_.options.flag));
  }
  address_ = acceptor_->address();
  address_.tls = site_.options.listen.tls && site_.options.certificate;
  for (HttpLane& lane : site_.lanes) queues_.emplace_back(std::move(lane));
  thread_ = std::thread([this] { loop_.run(); });
}

HttpListener::~HttpListener() {
  loop_.post([this] { loop_.stop(); });
  thread_.join();
}

void HttpListener::use(Certificate certificate) {
  loop_.post([this, renewed = std::move(certificate)] { site_.options.certificate = renewed; });
}

void HttpListener::admit(SocketResult socket) {
  if (!socket) return;
  if (visitors_.size() >= site_.limits.connections) {
    // Turning the newcomer away instead would let idle connections shut everyone out.
    std::size_t total = 0;
    const auto idle = heaviest([](Visitor& each) { return each.awaits_answer() ? 0 : 1; }, total);
    // But in a crowd of many addresses, none would ever get to the end of its handshake.
    constexpr std::size_t few = 8;
    if (idle.empty() || (idle.size() <= few && idle.front()->is_shaking_hands())) return;
    visitors_.erase(idle.front()->id());
  }
  if (address_.tls) {
    *socket = accept_tls(loop_, *socket, *site_.options.certificate,
                         http_bytes(plain_text(400, "this port speaks HTTPS: use https://")));
  }
  ++last_id_;
  visitors_[last_id_] = std::make_unique<Visitor>(*this, last_id_, std::move(*socket));
}

std::vector<HttpListener::Visitor*> HttpListener::heaviest(
    const std::function<std::size_t(Visitor&)>& weight, std::size_t& total) {
  std::map<std::string_view, std::pair<std::size_t, std::vector<Visitor*>>> by_address;
  total = 0;
  for (const auto& [id, visitor] : visitors_) {
    const std::size_t own = weight(*visitor);
    if (own == 0) continue;
    auto& [sum, members] = by_address[visitor->address()];
    total += own;
    sum += own;
    members.push_back(visitor.get());
  }
  const auto most =
      std::ranges::max_element(by_address, {}, [](const auto& each) { return each.second.first; });
  return most == by_address.end() ? std::vector<Visitor*>() : std::move(most->second.second);
}

void HttpListener::dispatch(Visitor& visitor) {
  const std::string& target = visitor.request().path;
  const auto found = std::ranges::find_if(
      queues_, [&target](const Queue& queue) { return target.starts_with(queue.lane.prefix); });
  if (found == queues_.end()) return visitor.reply(http_answer(visitor.request(), site_.otherwise));

  Queue& queue = *found;
  visitor.join(queue);
  std::size_t waiting = 0;
  const auto crowd =
      heaviest([&queue](Visitor& each) { return each.is_in(queue) ? 1 : 0; }, waiting);
  if (std::cmp_greater(waiting + (queue.busy ? 1 : 0), queue.lane.most_waiting)) {
    crowd.back()->refuse(503, "the server is busy; try again");
  }
  answer_next(queue);
}

void HttpListener::answer_next(Queue& queue) {
  const auto id = queue.busy ? std::nullopt : queue.rota.take();
  if (!id) return;
  Visitor& visitor = *visitors_.at(*id);
  visitor.leave_queue();
  queue.busy = true;
  queue.thread.post([this, &queue, id = *id, request = visitor.request()] {
    loop_.post([this, &queue, id, bytes = http_answer(request, queue.lane.handler)] {
      queue.busy = false;
      if (const auto asker = visitors_.find(id); asker != visitors_.end()) {
        asker->second->reply(bytes);
        if (asker->second->unread_bytes() > 0) bound_unread();
      }
      answer_next(queue);
    });
  });
}

void HttpListener::bound_unread() {
  while (true) {
    std::size_t total = 0;
    const auto slow = heaviest(&Visitor::unread_bytes, total);
    if (total <= site_.limits.unread_bytes || total == slow.front()->unread_bytes()) return;
    visitors_.erase(slow.front()->id());
  }
}

}  // namespace inarow::server
