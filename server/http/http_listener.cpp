#include "server/http/http_listener.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/io/address/network.hpp"
#include "server/gateway/errors.hpp"

namespace inarow::server {

class HttpListener::Visitor final : public Socket::Observer {
 public:
  Visitor(HttpListener& listener, std::uint64_t id, std::shared_ptr<Socket> socket)
      : listener_(listener),
        id_(id),
        socket_(std::move(socket)),
        address_(Network::origin_of(socket_->peer(), {}).address),
        deadline_(listener.loop_, [this] { give_up(); }) {
    deadline_.set(EventLoop::now() + limits().step_time);
    socket_->start(*this);
  }
  ~Visitor() {
    leave_queue();
    socket_->abort();
  }

  std::uint64_t id() const { return id_; }
  bool awaits_answer() const { return stage_ == Stage::waiting; }
  const std::string& address() const { return address_; }
  const std::string& request_line() const { return head_; }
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

 private:
  enum class Stage : std::uint8_t { asking, waiting, leaving };

  const HttpLimits& limits() const { return listener_.limits_; }

  void on_bytes(std::string_view bytes) override {
    if (stage_ != Stage::asking) return;
    const std::size_t searched = head_.size() - std::min<std::size_t>(head_.size(), 2);
    head_ += bytes.substr(0, limits().head_bytes - head_.size());
    const std::size_t line_size = std::min(head_.find_first_of("\r\n"), head_.size());
    if (line_size > limits().line_bytes) return reply(http_refusal(414, "the link is too long"));
    // Such as a game client at the wrong port, which would otherwise wait for an answer.
    if (std::ranges::any_of(head_.substr(0, line_size), [](unsigned char c) { return c < ' '; })) {
      return reply(http_refusal(400, "this port speaks plain HTTP"));
    }
    if (head_.find("\n\r\n", searched) != std::string::npos ||
        head_.find("\n\n", searched) != std::string::npos) {
      stage_ = Stage::waiting;
      // A client may close its half of the connection and still expect the answer.
      socket_->set_reading(false);
      deadline_.set(EventLoop::now() + limits().step_time);
      head_.resize(line_size);
      listener_.dispatch(*this);
    } else if (head_.size() == limits().head_bytes) {
      reply(http_refusal(431, "the request's headers are too large"));
    }
  }

  void on_closed(const std::string& /*cause*/) override {
    listener_.visitors_.erase(std::uint64_t{id_});
  }

  void give_up() {
    reply(awaits_answer() ? http_refusal(503, "the answer took too long; try again")
                          : http_refusal(408, "the request took too long to arrive"));
  }

  HttpListener& listener_;
  std::uint64_t id_;
  std::shared_ptr<Socket> socket_;
  std::string address_;
  Queue* queue_ = nullptr;
  Timer deadline_;
  Stage stage_ = Stage::asking;
  std::string head_;
};

HttpListener::HttpListener(const Address& address, std::vector<HttpLane> lanes,
                           HttpHandler otherwise, const HttpLimits& limits)
    : limits_(limits), otherwise_(std::move(otherwise)) {
  try {
    acceptor_ = std::make_unique<Acceptor>(
        loop_, address, [this](SocketResult socket) { admit(std::move(socket)); });
  } catch (const std::system_error& error) {
    throw CannotListen(
        fmt::format("cannot serve HTTP on {}: {}. Choose another address with --http",
                    address.endpoint(), ascii_lower(error.code().message())));
  }
  address_ = acceptor_->address();
  for (HttpLane& lane : lanes) queues_.emplace_back(std::move(lane));
  thread_ = std::thread([this] { loop_.run(); });
}

HttpListener::~HttpListener() {
  loop_.post([this] { loop_.stop(); });
  thread_.join();
}

void HttpListener::admit(SocketResult socket) {
  if (!socket) return;
  if (visitors_.size() >= limits_.connections) {
    // Turning the newcomer away instead would let idle connections shut everyone out.
    std::size_t total = 0;
    const auto idle = heaviest([](Visitor& each) { return each.awaits_answer() ? 0 : 1; }, total);
    if (idle.empty()) return;
    visitors_.erase(idle.front()->id());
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
  const std::string& request_line = visitor.request_line();
  const std::string target = request_line.substr(request_line.find(' ') + 1);
  const auto found = std::ranges::find_if(
      queues_, [&target](const Queue& queue) { return target.starts_with(queue.lane.prefix); });
  if (found == queues_.end()) return visitor.reply(http_answer(request_line, otherwise_));

  Queue& queue = *found;
  visitor.join(queue);
  std::size_t waiting = 0;
  const auto crowd =
      heaviest([&queue](Visitor& each) { return each.is_in(queue) ? 1 : 0; }, waiting);
  if (std::cmp_greater(waiting + (queue.busy ? 1 : 0), queue.lane.most_waiting)) {
    crowd.back()->reply(busy_);
  }
  answer_next(queue);
}

void HttpListener::answer_next(Queue& queue) {
  const auto id = queue.busy ? std::nullopt : queue.rota.take();
  if (!id) return;
  Visitor& visitor = *visitors_.at(*id);
  visitor.leave_queue();
  queue.busy = true;
  queue.thread.post([this, &queue, id = *id, request_line = visitor.request_line()] {
    loop_.post([this, &queue, id, bytes = http_answer(request_line, queue.lane.handler)] {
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
    if (total <= limits_.unread_bytes || total == slow.front()->unread_bytes()) return;
    visitors_.erase(slow.front()->id());
  }
}

}  // namespace inarow::server
