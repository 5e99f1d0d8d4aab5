#include "client/match/cast.hpp"

#include "client/match/seating.hpp"

namespace inarow::client {

class Cast::Member final : public bot::NetworkBot::Owner {
 public:
  enum class State : std::uint8_t { absent, starting, present, gone };

  Member(Cast& cast, Role its_role) : role(std::move(its_role)), cast_(cast) {}

  Role role;
  State state = State::absent;
  std::optional<bot::NetworkBot> bot;
  /// The report, if it could not start when it was first tried.
  std::string unable;

  const std::string& name() const { return *role.options.client.name; }

 private:
  void on_ready() override {
    state = State::present;
    if (cast_.tournament_) bot->connect(*cast_.tournament_);
    cast_.reconsider();
  }

  void on_done(const std::optional<Refusal>& failure) override {
    // One with no game left may find the tournament over before it has entered.
    const bool too_late = failure && failure->code == v1::ERROR_CODE_NO_SUCH_INVITATION;
    if (failure && !too_late) throw std::runtime_error(name() + ": " + failure->reason);
    state = State::gone;
    cast_.reconsider();
  }

  void on_cannot_start(const std::string& report) override {
    if (!cast_.assembled_ && state == State::starting) unable = report;
  }

  bool is_hopeless(const std::string& opponent) const override {
    return std::ranges::any_of(cast_.members_, [&](const auto& each) {
      return each->name() == opponent && each->bot && each->bot->is_hopeless();
    });
  }

  void on_notice(const std::string& /*text*/) override {}
  void on_forfeit(const bot::Forfeit& forfeit) override {
    cast_.owner_.on_forfeit(name(), forfeit);
  }

  Cast& cast_;
};

Cast::Cast(EventLoop& loop, const std::vector<Role>& roles, Sizes sizes, Owner& owner)
    : loop_(loop), sizes_(sizes), owner_(owner) {
  for (const Role& role : roles) members_.push_back(std::make_unique<Member>(*this, role));
  reconsider();
}

Cast::~Cast() = default;

void Cast::enter(const Address& tournament) {
  tournament_ = tournament;
  for (const auto& member : members_) {
    if (member->state == Member::State::present) member->bot->connect(tournament);
  }
  reconsider();
}

void Cast::dismiss() {
  dismissed_ = true;
  reconsider();
}

void Cast::step() {
  for (const auto& member : members_) {
    if (member->state != Member::State::gone) continue;
    member->bot.reset();
    member->state = Member::State::absent;
  }
  std::erase_if(seated_, [](const Member* each) { return !each->bot || !each->unable.empty(); });
  if (!assembled_) return call_the_roll();
  if (!dismissed_) return change_seats();
  // An entrant may hear of its last game late, and have a forfeit to report.
  const auto is_present = [](const auto& each) { return each->state == Member::State::present; };
  if (std::ranges::none_of(members_, is_present)) owner_.on_all_gone();
}

bool Cast::has_room_to_start(const Member& member) const {
  int starting = 0;
  for (const Member* each : seated_) {
    if (each->state == Member::State::starting) starting += each->role.options.parallel;
  }
  return starting == 0 || !member.role.options.engine ||
         starting + member.role.options.parallel <= sizes_.games_at_once;
}

void Cast::start(Member& member) {
  using IfUnable = bot::BotOptions::IfUnable;
  // One that started before may only have been unlucky.
  member.role.options.if_unable =
      assembled_ ? IfUnable::forfeit_one_game : IfUnable::forfeit_all_games;
  member.state = Member::State::starting;
  member.bot.emplace(loop_, member.role.options, member);
  if (member.role.options.engine) seated_.push_back(&member);
}

void Cast::call_the_roll() {
  for (std::size_t i = seated_.size(); i-- > sizes_.seats;) {
    Member& spare = *seated_[i];
    if (spare.state != Member::State::present || spare.role.in_a_game) continue;
    spare.state = Member::State::gone;
    return reconsider();
  }
  while (tried_ < members_.size() && has_room_to_start(*members_[tried_]))
    start(*members_[tried_++]);
  std::vector<Unable> unable;
  for (const auto& member : members_) {
    if (member->state == Member::State::starting) return;
    if (!member->unable.empty()) unable.push_back({member->name(), member->unable});
  }
  assembled_ = true;
  owner_.on_assembled(unable);
}

void Cast::change_seats() {
  if (!tournament_) return;
  Seating seating{.seats = sizes_.seats, .games_at_once = sizes_.games_at_once};
  seating.still_meet = [this](int one, int another) {
    return owner_.still_meet(members_[one]->name(), members_[another]->name());
  };
  std::map<const Member*, int> index_of;
  for (int i = 0; i < std::ssize(members_); ++i) {
    const Member& member = *members_[i];
    index_of[&member] = i;
    if (!member.bot) seating.absent.push_back(i);
    if (!member.role.options.engine || !member.unable.empty()) seating.standing.push_back(i);
  }
  for (const Member* member : seated_) seating.seated.push_back(index_of[member]);

  const auto change = seating.next_change();
  if (!change || !has_room_to_start(*members_[change->arrives])) return;
  if (change->leaves) {
    Member& leaver = *members_[*change->leaves];
    if (leaver.state == Member::State::starting) return;
    std::erase(seated_, &leaver);
    leaver.bot->leave();
  }
  start(*members_[change->arrives]);
  reconsider();
}

}  // namespace inarow::client
