#pragma once

#include "client/model/arrival.hpp"
#include "client/model/lobby_view.hpp"
#include "client/model/rematches.hpp"
#include "client/model/safety.hpp"
#include "client/model/slow_games.hpp"

namespace inarow::client {

enum class Phase : std::uint8_t { arriving, lobby, waiting, playing, watching, over, failed };

/// One visit to a server, however it is presented. It has a part for each thing that the user can
/// be doing there, and hands the server's news to the parts that it concerns. The interfaces use
/// the parts directly. Each part knows only those that are listed before it.
class Visit final : private SessionObserver {
 public:
  Visit(EventLoop& loop, Plan plan, Presenter& presenter);

  ServerConnection server;
  LocalHistory history{server};
  CurrentGame game;
  Matchmaking matchmaking{server, history, game};
  LobbyView lobby{server, history, matchmaking};
  SlowGames slow_games{server, game, matchmaking};
  Rematches rematches{server, game, matchmaking};
  Safety safety{server, game};
  TournamentView tournament{server, history, game, matchmaking};
  Arrival arrival;

  const Plan& plan() const { return server.plan(); }
  Phase phase() const;

  /// As `Matchmaking::find_game`, leaving any tournament that the request is not for.
  void find_game(v1::ClientMessage request);
  /// Opens the next slow game, or says that we are ready for a tournament's next one.
  void next_game();
  /// There is an offer or a challenge, for an interface to ask about.
  bool can_answer() const;
  /// Answers the opponent's offer, or else the latest challenge, or else an offer of a rematch of
  /// another game. With a `kind`, only that.
  void answer(bool accept, std::string_view kind = {});

 private:
  void on_online(const v1::Welcome& welcome, bool again) override;
  void on_interrupted(const std::string& cause) override;
  void on_failed(const Refusal& cause) override { server.fail(cause); }
  void on_announcement(const std::string& text) override;
  void on_warning(const std::string& text) override { safety.on_warning(text); }
  void on_site() override { server.changed(); }
  void on_passed_over(const std::string& text) override { server.notice(text + "."); }
  void on_seek_opened(const v1::Listing& listing) override;
  void on_seek_refused(SeekId id, const Refusal& refusal) override;
  void on_seek_closed(const v1::SeekClosed& closed) override;
  void on_own_challenge_closed(const v1::Listing& challenge, v1::Closure closure) override;
  void on_offer_elsewhere(const GameId& id) override { rematches.on_offer_elsewhere(id); }
  void on_challenged(const v1::Listing& listing) override { matchmaking.on_challenged(listing); }
  void on_challenge_closed(std::uint64_t id) override { matchmaking.on_challenge_closed(id); }
  void on_lobby(const v1::Lobby& news) override { lobby.on_news(news); }
  void on_tournament(const v1::TournamentSummary& news) override { tournament.on_summary(news); }
  void on_entry(const v1::Entry& entry) override { tournament.on_entry(entry); }
  void on_started(const GameView& view) override;
  void on_settled(const GameView& view) override;
  void on_ended(const GameView& view) override;
  void on_presence(const GameView&, Side) override { server.changed(); }
  void on_offered(const GameView& view, const v1::Offer& offer) override;
  void on_offer_closed(const GameView&, const v1::Offer&, v1::Closure) override;
};

}  // namespace inarow::client
