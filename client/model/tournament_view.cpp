#include "client/model/tournament_view.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

v1::ClientMessage attend_request(const std::string& id, const std::string& code,
                                 v1::Attendance attendance) {
  v1::ClientMessage request = requests::on_tournament(&v1::ClientMessage::mutable_attend, id);
  request.mutable_attend()->set_code(code);
  request.mutable_attend()->set_attendance(attendance);
  return request;
}

const v1::Entry* TournamentView::entry() const {
  const auto order = [](const v1::Entry& each) {
    const bool is_out = each.attendance() == v1::ATTENDANCE_WITHDRAWN ||
                        each.phase() >= v1::Entry::PHASE_KNOCKED_OUT;
    return std::pair(is_out, each.summary().settings().start_unix_ms());
  };
  const v1::Entry* first = nullptr;
  for (const auto& [id, each] : entries_) {
    if (!each.has_summary() || (state_ && state_->id != id)) continue;
    if (first == nullptr || order(each) < order(*first)) first = &each;
  }
  return first;
}

bool TournamentView::awaits_accept() const {
  const GameView* const view = game_.view();
  if (!accepts() || view == nullptr || view->tournament != state_->id) return false;
  const bool was_removed = view->ending && view->you && view->ending->cause == EndCause::removed &&
                           view->ending->result != win_for(*view->you);
  return !was_removed;
}

bool TournamentView::can_be(v1::Attendance attendance) const {
  const bool present = attendance == v1::ATTENDANCE_PRESENT;
  const v1::Entry* const own = entry();
  if (own == nullptr) {
    if (!present || !state_ || state_->over || state_->accepts) return false;
    const v1::TournamentSummary& summary = state_->report.summary();
    const v1::Format format = summary.settings().format();
    return !summary.code().empty() && (summary.state() == v1::TOURNAMENT_STATE_OPEN ||
                                       format == v1::FORMAT_SWISS || format == v1::FORMAT_ARENA);
  }
  if (is_over(own->summary()) || own->phase() >= v1::Entry::PHASE_KNOCKED_OUT) return false;
  switch (own->attendance()) {
    case v1::ATTENDANCE_PRESENT:
      return !present || (own->ready_unix_ms() != 0 && own->phase() == v1::Entry::PHASE_AWAITED);
    case v1::ATTENDANCE_RESTING: return attendance != v1::ATTENDANCE_RESTING;
    case v1::ATTENDANCE_ASKING: return attendance == v1::ATTENDANCE_WITHDRAWN;
    default: return present;
  }
}

void TournamentView::attend(v1::Attendance attendance) {
  const v1::Entry* const own = entry();
  // An onlooker who rested would be entered by that.
  if (own == nullptr && (!state_ || attendance != v1::ATTENDANCE_PRESENT))
    return refuse_for_want_of_one();
  const std::string id = own != nullptr ? own->summary().id() : state_->id;
  server_.request(attend_request(id, codes_.contains(id) ? codes_.at(id) : "", attendance));
}

std::string TournamentView::status_text() const {
  if (const v1::Entry* const own = entry()) return entry_text(*own, unix_ms_now());
  if (!state_ || !state_->report.has_summary()) return {};
  if (state_->over) return result_text(state_->report, server_.name());
  const std::string schedule = schedule_text(state_->report.summary(), unix_ms_now());
  return accepts() || is_over(state_->report.summary()) ? schedule
                                                        : "You are looking on. " + schedule;
}

void TournamentView::refuse_for_want_of_one() {
  server_.presenter().on_refused({v1::ERROR_CODE_BAD_REQUEST, "you are in no tournament"});
}

void TournamentView::show(const std::string& id) {
  if (!state_ || state_->id != id) state_ = {id};
  if (const v1::Entry* const own = entry()) *state_->report.mutable_summary() = own->summary();
  server_.changed();
}

void TournamentView::look_at(const std::string& id, Task then) {
  server_.meet_goal();
  game_.leave();
  show(id);
  refresh(std::move(then));
}

void TournamentView::leave() {
  if (accepts()) matchmaking_.stop();
  state_.reset();
  server_.changed();
}

void TournamentView::refresh(Task then) {
  if (!state_ && entry() != nullptr) show(entry()->summary().id());
  if (!state_) return refuse_for_want_of_one();
  const std::string id = state_->id;
  const bool is_asked_for = static_cast<bool>(then);
  state_->stale_at = never;
  server_.session().request(requests::list_boards(id), [this, id](const auto& reply) {
    if (reply && state_ && state_->id == id) state_->boards = (*reply)->live_game_list();
  });
  const auto on_reply = [this, id, then = std::move(then)](const Session::Reply& reply) {
    if (!state_ || state_->id != id) return;
    state_->stale_at = EventLoop::now() + std::chrono::seconds{game_.tied() ? 5 : 1};
    if (reply) on_report((*reply)->tournament());
    if (then) reply ? then() : server_.give_up(reply.error());
  };
  // A script's next line waits for an answer that was asked for.
  is_asked_for ? server_.request(server_.session(), requests::get_tournament(id), on_reply)
               : server_.session().request(requests::get_tournament(id), on_reply);
}

void TournamentView::keep_fresh() {
  if (state_ && !state_->over && EventLoop::now() >= state_->stale_at) refresh();
}

void TournamentView::on_online(const v1::Welcome& welcome) {
  if (!server_.plan().attended) return;
  std::vector<std::string> gone;
  for (const auto& [id, each] : entries_) {
    if (std::ranges::count(welcome.tournament_ids(), id) == 0) gone.push_back(id);
  }
  for (const std::string& id : gone) conclude(id);
  for (const std::string& id : welcome.tournament_ids()) entries_.try_emplace(id);
}

void TournamentView::on_entered(const std::string& id) {
  Address entry = server_.plan().client.address;
  // Whoever comes back in the midst of a game has not sent the code in their address.
  if (!matchmaking_.code().empty()) entry.code = matchmaking_.code();
  if (id.empty() || entry.code.empty() || (accepts() && state_->id == id)) return;
  show(id);
  state_->code = codes_[id] = entry.code;
  state_->accepts = true;
  server_.set_resume_command(command_for("join", entry) + " --name " + server_.name());
  history_.mark_code(entry.code, "a tournament");
  // A ladder refuses this, as an older server does.
  if (server_.plan().attended) take_part(id, entry.code, [](const Refusal& /*refusal*/) {});
}

void TournamentView::take_part(const std::string& id, const std::string& code,
                               std::function<void(const Refusal&)> on_refused) {
  const auto on_reply = [this, id, code,
                         on_refused = std::move(on_refused)](const Session::Reply& reply) {
    if (!reply) return on_refused(reply.error());
    codes_[id] = code;
    if (matchmaking_.code() != code && !matchmaking_.code().empty()) return;
    if (matchmaking_.code() == code) matchmaking_.stop();
    server_.meet_goal();
    if (state_ && state_->id == id) state_->accepts = false;
  };
  server_.request(server_.session(), attend_request(id, code, v1::ATTENDANCE_PRESENT), on_reply);
}

// A person may yet come late, or back.
void TournamentView::on_entry_closed(const std::string& code, const Refusal& refusal) {
  if (state_ && state_->code == code) state_->accepts = false;
  const auto give_up = [this, code, refusal](const Refusal& /*other*/) {
    history_.unmark_code(code);
    server_.give_up(refusal);
  };
  if (!server_.plan().attended) return give_up(refusal);
  server_.request(server_.session(), requests::look_up(code),
                  [this, code, give_up](const Session::Reply& reply) {
                    if (!reply) return give_up(reply.error());
                    const std::string id = (*reply)->invitation().tournament_id();
                    show(id);
                    take_part(id, code, give_up);
                  });
}

void TournamentView::on_own_game(const GameView& view) {
  if (!entries_.contains(view.tournament)) return on_entered(view.tournament);
  show(view.tournament);
}

void TournamentView::on_entry(const v1::Entry& entry) {
  if (!server_.plan().attended) return;
  const v1::TournamentSummary& summary = entry.summary();
  if (state_ && state_->id == summary.id()) *state_->report.mutable_summary() = summary;
  if (is_over(summary)) return on_summary(summary);
  const v1::Entry before = std::exchange(entries_[summary.id()], entry);
  server_.changed();
  // The game speaks for itself, and a further entrant or result is no news.
  const bool is_news = !before.has_summary() || entry_text(before, 0) != entry_text(entry, 0) ||
                       before.summary().round() != summary.round() ||
                       before.summary().next_round_unix_ms() != summary.next_round_unix_ms();
  if (!is_news || entry.phase() == v1::Entry::PHASE_PLAYING) return;
  server_.notice(stage_text(summary) + ". " + entry_text(entry, unix_ms_now()));
}

void TournamentView::on_summary(const v1::TournamentSummary& summary) {
  const bool is_awaited = accepts() && summary.id() == state_->id;
  if (!is_over(summary) || (!is_awaited && !entries_.contains(summary.id()))) return;
  if (is_awaited) {
    server_.meet_goal();
    matchmaking_.stop();
    state_->accepts = false;
  }
  conclude(summary.id());
}

void TournamentView::conclude(const std::string& id) {
  entries_.erase(id);
  server_.request(requests::get_tournament(id), [this, id](const v1::ServerMessage& reply) {
    const v1::Tournament& report = reply.tournament();
    if (state_ && state_->id == id) return on_report(report);
    if (!is_over(report.summary())) return;
    history_.unmark_code(codes_[id]);
    server_.notice(title_of(report.summary()) + ". " + result_text(report, server_.name()));
  });
}

void TournamentView::on_report(const v1::Tournament& report) {
  server_.changed();
  state_->report = report;
  if (state_->over) return;
  if (!report.summary().code().empty()) codes_[state_->id] = report.summary().code();
  if (!is_over(report.summary())) return;
  if (accepts()) matchmaking_.stop();
  history_.unmark_code(codes_[state_->id]);
  entries_.erase(state_->id);
  state_->over = true;
  state_->boards.Clear();
  server_.notice(result_text(report, server_.name()));
}

}  // namespace inarow::client
