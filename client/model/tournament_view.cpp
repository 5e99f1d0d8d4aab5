#include "client/model/tournament_view.hpp"

#include <fmt/format.h>

#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

bool TournamentView::goes_on() const {
  const GameView* const view = game_.view();
  if (!entered() || view == nullptr || view->tournament != state_->id) return false;
  const bool was_removed = view->ending && view->you && view->ending->cause == EndCause::removed &&
                           view->ending->result != win_for(*view->you);
  return !was_removed;
}

void TournamentView::look_at(const std::string& id) {
  server_.meet_goal();
  game_.leave();
  if (!state_ || state_->id != id) state_ = {id};
  poll();
}

void TournamentView::leave() {
  if (entered()) matchmaking_.stop();
  state_.reset();
  server_.changed();
}

void TournamentView::on_entered(const std::string& id) {
  Address entry = server_.plan().client.address;
  // Whoever comes back in the midst of a game has not sent the code in their address.
  if (!matchmaking_.code().empty()) entry.code = matchmaking_.code();
  if (id.empty() || entry.code.empty() || (entered() && state_->id == id)) return;
  state_ = {id, entry.code};
  server_.set_resume_command(command_for("join", entry) + " --name " + server_.name());
  history_.mark_code(entry.code, "a tournament");
  if (server_.plan().attended) poll();
}

void TournamentView::on_entry_closed(const std::string& code) {
  history_.unmark_code(code);
  if (entered() && state_->code == code) state_->code.clear();
}

void TournamentView::on_summary(const v1::TournamentSummary& summary) {
  if (!is_over(summary) || !entered() || summary.id() != state_->id) return;
  server_.meet_goal();
  matchmaking_.stop();
  server_.request(requests::get_tournament(summary.id()),
                  [this](const v1::ServerMessage& reply) { on_report(reply.tournament()); });
}

void TournamentView::poll() {
  const auto poll_again = [this] { poll_timer_.set(EventLoop::now() + std::chrono::seconds{1}); };
  if (!state_ || state_->over) return;
  if (game_.tied()) return poll_again();
  const std::string id = state_->id;
  server_.session().request(requests::list_boards(id), [this, id](const auto& reply) {
    if (reply && state_ && state_->id == id) state_->boards = (*reply)->live_game_list();
  });
  server_.session().request(requests::get_tournament(id), [this, poll_again](const auto& reply) {
    poll_again();
    if (reply) on_report((*reply)->tournament());
  });
}

void TournamentView::on_report(const v1::Tournament& report) {
  const v1::TournamentSummary& summary = report.summary();
  if (!state_ || state_->over || state_->id != summary.id()) return;
  server_.changed();
  state_->report = report;
  if (is_over(summary)) {
    if (entered()) matchmaking_.stop();
    history_.unmark_code(state_->code);
    state_->over = true;
    state_->boards.Clear();
    server_.notice(result_text(report, server_.name()));
  } else if (std::exchange(state_->told_of_round, summary.round()) != summary.round()) {
    server_.notice(fmt::format("{}. {}", stage_text(summary), round_text(report, server_.name())));
  }
}

}  // namespace inarow::client
