#pragma once

#include <algorithm>
#include <map>

#include "server/core/core_part.hpp"
#include "server/core/house/open_files.hpp"

namespace inarow::server {

/// The server's side of the house: which of its players are here, and the questions that are with
/// it. It lets no question through about a position from a game that counts, whoever asks.
class HouseLink : private CorePart {
 public:
  explicit HouseLink(const CorePart& core) : CorePart(core) {}

  void on_arrived(const Connection& connection, const std::string& level);
  /// For any connection. Its questions are withdrawn.
  void on_left(ConnectionId id, Instant now);
  void describe(v1::Lobby& lobby);

  // Unless these refuse, they answer `request` later.
  Refusable<> hint(const Connection& from, std::uint32_t request, const GameId& id, Instant now);
  Refusable<> review(const Connection& from, std::uint32_t request, v1::Game game, Instant now);
  Refusable<> drill(const Connection& from, std::uint32_t request, const v1::Drill& drill,
                    Instant now);
  Refusable<> study(const Connection& from, std::uint32_t request, const v1::Study& study,
                    Instant now);

  Refusable<> answer(const Connection& from, const v1::AnswerQuestion& answer, Instant now);

  void expire(Instant now);
  Instant next_deadline() const { return std::min(answer_due(), files_.next_deadline()); }
  std::size_t transient_entries() const { return seats_.size() + open_.size() + files_.size(); }

 private:
  /// The house works through each of these in order. So that addresses take turns, each has only
  /// one question there at a time.
  enum class Queue : std::uint8_t { instant, brief, lines, review, files };

  struct Open {
    Queue queue;
    ConnectionId asker;
    std::string address;
    std::uint32_t request;
    Instant deadline;
    Quotas::Claim claim;
    bool in_play = false;
    /// It has one or the other.
    std::optional<v1::Question> waiting;
    ConnectionId put_to = ConnectionId::none;
  };

  Refusable<> ask(const Connection& from, std::uint32_t request, v1::Question question, Queue queue,
                  Instant now);
  /// Closes the question, and returns the reply to fill in.
  v1::ServerMessage& reply_to(std::uint64_t id);
  /// Closes a question that the house has not answered.
  void give_up(std::uint64_t id, const Refusal& cause);
  /// Has the house drop what it keeps for that connection, whose questions about it are given up.
  void close_file(ConnectionId asker);
  Instant answer_due() const { return open_.empty() ? never : open_.begin()->second.deadline; }
  /// Sends the house the questions whose turn it is.
  void put_questions(Instant now);
  bool is_in_play(const v1::Game& game) const;

  /// The levels of its connections.
  std::map<ConnectionId, std::string> seats_;
  /// By id, which is the order of their deadlines.
  std::map<std::uint64_t, Open> open_;
  OpenFiles files_{limits_, quotas_};
  /// From the date, so that an answer from before a restart fits no question after it.
  std::uint64_t last_id_ = static_cast<std::uint64_t>(environment_.unix_ms()) * 1000;
};

}  // namespace inarow::server
