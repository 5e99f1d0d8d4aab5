#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "common/protocol/requests.hpp"
#include "common/remote/client.hpp"

namespace inarow::client {

/// A short visit to a server, for a command that asks one thing after another. Whatever goes wrong,
/// a refusal included, is thrown.
class BlockingClient final : private SessionObserver {
 public:
  using RequestFor = std::function<v1::ClientMessage(const requests::Page&)>;
  /// Returns the cursor of the next page.
  using OnPage = std::function<std::string(const v1::ServerMessage&)>;

  explicit BlockingClient(ClientOptions options);

  /// Waits for it, if it has yet to come.
  const v1::Welcome& welcome();
  /// The same, but that it says whether it has come instead of throwing.
  bool is_welcome();
  /// As `Session::hello`.
  const v1::Hello& hello() const { return client_.session().hello(); }

  v1::ServerMessage ask(v1::ClientMessage request);
  /// The same, but that the request's refusal is returned.
  Refusable<v1::ServerMessage> try_to_ask(v1::ClientMessage request);

  /// Reads a list from end to end.
  void read_pages(const RequestFor& request_for, const OnPage& on_page);

  /// As `Welcome.page`, once something has been asked.
  const std::string& page() const { return client_.session().page(); }
  /// As `Session::own_games`, likewise.
  std::vector<const GameView*> own_games() const { return client_.session().own_games(); }
  /// The latest for that tournament; an empty one if we have had none.
  const v1::Entry& entry(const std::string& tournament) { return entries_[tournament]; }

 private:
  void run_until(const std::function<bool()>& done);
  void on_online(const v1::Welcome& welcome, bool again) override;
  void on_failed(const Refusal& cause) override;
  void on_passed_over(const std::string& text) override;
  void on_entry(const v1::Entry& entry) override { entries_[entry.summary().id()] = entry; }

  std::map<std::string, v1::Entry> entries_;
  std::optional<v1::Welcome> welcome_;
  /// A goodbye may come straight after the last reply, and then matters to nobody.
  std::optional<Refusal> failure_;
  EventLoop loop_;
  Client client_;
};

}  // namespace inarow::client
