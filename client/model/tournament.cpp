// The Model in a tournament. It asks for the standings between games, since to follow the
// tournament would be to hear every move of it.
#include <fmt/format.h>

#include "client/model/model.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {
namespace {

constexpr Millis poll_interval{1000};

}  // namespace

bool Model::tournament_goes_on() const {
  return in_tournament() && game() != nullptr && game()->tournament == contest_->id;
}

void Model::note_tournament(const std::string& id) {
  if (const auto* const wanted = std::get_if<goal::Accept>(&plan_.goal);
      wanted != nullptr && code_.empty()) {
    code_ = wanted->code;
  }
  if (id.empty() || code_.empty() || (in_tournament() && contest_->id == id)) return;
  contest_ = {id, code_};
  Address entry = plan_.client.address;
  entry.code = code_;
  plan_.resume_command = command_for("join", entry) + " --name " + name();
  history_.mark_code(code_, "a tournament");
  if (plan_.attended) poll_tournament();
}

void Model::look_at_tournament(const std::string& id) {
  goal_met_ = true;
  leave_game();
  if (!contest_ || contest_->id != id) contest_ = {id};
  poll_tournament();
}

void Model::leave_tournament() {
  if (in_tournament()) stop_waiting();
  contest_.reset();
  changed();
}

void Model::poll_tournament() {
  if (!contest_ || contest_->over) return;
  if (tied()) return poll_timer_.set(EventLoop::now() + poll_interval);
  const std::string id = contest_->id;
  session().request(requests::list_boards(id), [this, id](const Session::Reply& reply) {
    if (reply && contest_ && contest_->id == id) contest_->boards = (*reply)->live_game_list();
  });
  session().request(requests::get_tournament(id), [this](const Session::Reply& reply) {
    poll_timer_.set(EventLoop::now() + poll_interval);
    if (reply) on_report((*reply)->tournament());
  });
}

void Model::on_tournament(const v1::TournamentSummary& summary) {
  if (!is_over(summary) || !in_tournament() || summary.id() != contest_->id) return;
  goal_met_ = true;
  stop_waiting();
  fetch(requests::get_tournament(summary.id()),
        [this](const v1::ServerMessage& reply) { on_report(reply.tournament()); });
}

void Model::on_report(const v1::Tournament& report) {
  const v1::TournamentSummary& summary = report.summary();
  if (!contest_ || contest_->over || contest_->id != summary.id()) return;
  changed();
  contest_->report = report;
  if (is_over(summary)) {
    if (in_tournament()) stop_waiting();
    history_.unmark_code(contest_->code);
    contest_->over = true;
    contest_->boards.Clear();
    view_.on_notice(result_text(report, name()));
  } else if (std::exchange(contest_->told_of_round, summary.round()) != summary.round()) {
    view_.on_notice(fmt::format("{}. {}", stage_text(summary), round_text(report, name())));
  }
}

}  // namespace inarow::client
