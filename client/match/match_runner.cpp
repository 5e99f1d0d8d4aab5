#include "client/match/match_runner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <deque>

#include "bot/play/network_bot.hpp"
#include "client/hosting/embedded_server.hpp"
#include "client/hosting/interfaces.hpp"
#include "client/match/follower.hpp"
#include "client/match/game_log.hpp"
#include "client/match/match_folder.hpp"
#include "client/match/progress_bar.hpp"
#include "client/match/standings.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"
#include "common/remote/json_events.hpp"
#include "common/text/unicode.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::client {
namespace {

constexpr Millis between_updates{100};

/// The steps follow each other by callbacks: the local entrants start, then the server, then the
/// follower, and only then do the entrants connect. So a program that cannot start is found before
/// any game, no clock runs during a start, and the follower misses nothing.
class MatchRunner {
 public:
  explicit MatchRunner(const MatchSpec& spec) : spec_(spec), folder_(spec) {}

  bool run() {
    if (folder_.is_over()) {
      say("This match finished earlier, so nothing was played. To play anew, choose another "
          "--out.");
    } else {
      play();
    }
    if (!server_started_ && !folder_.is_over()) return false;
    if (!log_) open_log();
    log_->catch_up();
    return report();
  }

 private:
  /// An entrant on this machine.
  class Local final : public bot::NetworkBot::Owner {
   public:
    Local(MatchRunner& runner, const bot::BotOptions& options)
        : runner_(runner), name_(*options.client.name), bot_(runner.loop_, options, *this) {}

    void connect(const Address& address) { bot_.connect(address); }

   private:
    void on_ready() override { runner_.on_entrant_ready(); }
    void on_forfeit(const bot::Forfeit& forfeit) override { runner_.keep(name_, forfeit); }
    void on_notice(const std::string& /*text*/) override {}
    void on_done(const std::optional<Refusal>& failure) override {
      // One with no game left may find the tournament over before it has entered.
      const bool too_late = failure && failure->code == v1::ERROR_CODE_NO_SUCH_INVITATION;
      if (failure && !too_late) throw std::runtime_error(name_ + ": " + failure->reason);
      --runner_.playing_;
      runner_.stop_if_done();
    }

    MatchRunner& runner_;
    std::string name_;
    bot::NetworkBot bot_;
  };

  void play() {
    loop_.on_signals({SIGINT, SIGTERM, SIGHUP}, [this](int) { loop_.stop(); });
    for (int number = 0; number < std::ssize(spec_.entrants); ++number) {
      if (spec_.entrants[number].kind == bot::Entrant::Kind::remote) continue;
      locals_.emplace_back(*this, options_for(number));
    }
    if (locals_.empty()) start_server();
    try {
      loop_.run();
    } catch (const std::exception&) {
      if (server_) server_->check();
      throw;
    }
    // While there are games to play, the server must not see the entrants go and hold that against
    // them. Otherwise they go first, which spares it the wait for their connections to close.
    if (!ended_) server_.reset();
    locals_.clear();
    follower_.reset();
    server_.reset();
    progress_.reset();
  }

  bot::BotOptions options_for(int number) const {
    const bot::Entrant& entrant = spec_.entrants[number];
    bot::BotOptions options;
    options.client = local_client();
    options.client.name = entrant.name;
    options.client.bot = true;
    options.client.token = token_;
    // Far apart, since each of an entrant's threads takes the next seed. The games already played
    // go into it too, or a resumed match would play its first games again.
    options.player.seed = folder_.seed() + (std::uint64_t{1} << 16U) * number +
                          (std::uint64_t{1} << 32U) * folder_.games_begun();
    options.player.level = entrant.level;
    if (entrant.kind != bot::Entrant::Kind::level) options.engine = entrant;
    options.rules = spec_.rules();
    if (spec_.start_time) options.start_time = *spec_.start_time;
    options.connect_at_once = false;

    // Enough processes between the entrants to fill the games, and no more.
    const auto at_once = static_cast<int>(spec_.plan.concurrency());
    const auto entrants = static_cast<int>(spec_.entrants.size());
    const bool in_every_game = spec_.plan.format() == v1::FORMAT_GAUNTLET && number == 0;
    const int share = in_every_game ? at_once : (2 * at_once + entrants - 1) / entrants;
    const auto own_games = server::games_of(spec_.plan, entrants);
    options.parallel = std::max(static_cast<int>(std::min<std::int64_t>(share, own_games)),
                                folder_.live_games_of(number));
    return options;
  }

  /// If our own server is gone, it is not coming back.
  static ClientOptions local_client() { return {.patience = std::chrono::seconds{5}}; }

  void on_entrant_ready() {
    if (++ready_ == locals_.size()) start_server();
  }

  void start_server() {
    const bool reachable = spec_.listen || locals_.size() < spec_.entrants.size();
    Address listen = spec_.listen.value_or(Address{"127.0.0.1", 0});
    if (reachable && listen.port == 0) listen.port = folder_.earlier_port().value_or(0);
    server::ServerOptions options;
    options.trusted = {Network::parse("127.0.0.0/8").value()};
    options.core.limits = spec_.limits;
    options.commit_inline = true;
    server_.emplace(folder_.open_for_play(token_), std::vector{listen}, options);
    server_started_ = true;
    open_log();
    if (log_->games() > 0) say(fmt::format("Resuming after {} games.", log_->games()));
    if (reachable) announce();

    own_address_ = server_->address();
    if (own_address_.is_wildcard()) own_address_.host = "127.0.0.1";
    ClientOptions guest = local_client();
    guest.address = own_address_;
    follower_.emplace(loop_, guest, MatchFolder::tournament,
                      Follower::Callbacks{[this](const auto& summary) { on_changed(summary); },
                                          [this] { on_over(); }});
    if (spec_.json) follower_->add_observer(events_);
  }

  void announce() {
    folder_.keep_port(server_->address().port);
    Address address = reachable_addresses(server_->address()).front();
    const std::string watch = command_for("watch", address);
    address.code = folder_.code();
    if (spec_.json) return JsonEvents::print_invite(address.with_code(), {});
    cli::print_line("listening on " + address.server());
    for (const bot::Entrant& entrant : spec_.entrants) {
      if (entrant.kind != bot::Entrant::Kind::remote) continue;
      cli::print_line(fmt::format("{} --name {}", command_for("join", address), entrant.name));
    }
    say("A bot enters with inarow-bot play in place of inarow join. To watch: " + watch);
    if (locals_.size() == spec_.entrants.size()) return;
    say(fmt::format(
        "The clock is {}, from the moment that they enter. A no-show forfeits after {}.",
        wire::read(spec_.plan.game())->clock.name(),
        format_duration(Millis{spec_.plan.no_show_ms()})));
  }

  void on_changed(const v1::TournamentSummary& summary) {
    if (progress_) return;
    progress_.emplace(log_->games(), EventLoop::now());
    games_planned_ =
        static_cast<int>(server::games_of(spec_.plan, static_cast<int>(summary.entrants())));
    own_address_.code = folder_.code();
    playing_ = locals_.size();
    for (Local& local : locals_) local.connect(own_address_);
    update();
  }

  void on_over() {
    ended_ = true;
    stop_if_done();
  }

  /// An entrant may hear of its last game after the follower, and have a forfeit to report.
  void stop_if_done() {
    if (ended_ && playing_ == 0) loop_.stop();
  }

  void update() {
    log_->catch_up();
    // On a terminal, the events show the progress, and a bar would get in between them.
    if (!spec_.json || isatty(STDOUT_FILENO) == 0) progress_->show(progress(), EventLoop::now());
    update_timer_.set(EventLoop::now() + between_updates);
  }

  /// With the score of the first entrant in a match, and else that of the leader.
  Progress progress() const {
    Progress made{log_->games(), games_planned_};
    const auto& tallies = log_->tallies();
    if (tallies.empty()) return made;
    const auto& [name, tally] = spec_.entrants.size() == 2
                                    ? *tallies.find(spec_.entrants.front().name)
                                    : *std::ranges::max_element(tallies, {}, [](auto& each) {
                                        return each.second.points();
                                      });
    made.score = fmt::format("{} +{} ={} -{}", name, tally.wins, tally.draws, tally.losses);
    if (const auto sprt = server::sprt_of(spec_.plan)) {
      const double llr = sprt->llr(Outcomes::of_pairs(tally));
      const double bound = llr < 0 ? sprt->lower() : sprt->upper();
      made.score = fmt::format("LLR {:.2f} of {:.2f}  {}", llr, bound, made.score);
      made.towards_verdict = llr / bound;
    }
    return made;
  }

  void keep(const std::string& name, const bot::Forfeit& forfeit) {
    const std::filesystem::path file = folder_.path() / "forfeits" / (name + ".txt");
    create_directories(file.parent_path());
    std::ofstream(file, std::ios::app) << trimmed(bot::describe(forfeit)) << "\n\n";
    say(fmt::format("{} forfeits game {} ({}): {}. See {}", name, forfeit.game,
                    to_string(forfeit.reason), printable(forfeit.cause, 200), file.string()));
  }

  void say(const std::string& text) {
    if (progress_) progress_->clear();
    cli::print_error(text);
  }

  void open_log() {
    archive_.emplace(folder_.database());
    log_.emplace(*archive_, MatchFolder::tournament, folder_.path() / "games.jsonl");
  }

  bool report() {
    const v1::Tournament tournament =
        archive_->answer({.request = requests::get_tournament(MatchFolder::tournament)})
            ->tournament();
    const bool over = is_over(tournament.summary());
    if (spec_.json) {
      // Standings are final, and a script must not take those of half an event for them.
      if (over) std::ranges::for_each(report_events(tournament), cli::print_line);
    } else {
      std::ranges::for_each(report_lines(tournament), cli::print_line);
      cli::print_line("");
      std::ranges::for_each(log_->report_lines(tournament), cli::print_line);
      cli::print_line(fmt::format("Seed {}. The games are in {}", folder_.seed(),
                                  (folder_.path() / "games.jsonl").string()));
    }
    if (const auto warning = log_->warning()) say(*warning);
    return over;
  }

  const MatchSpec& spec_;
  MatchFolder folder_;
  /// The local entrants' for this run.
  std::string token_ = make_token();
  EventLoop loop_;
  JsonEvents events_;
  std::deque<Local> locals_;
  std::size_t ready_ = 0;
  std::size_t playing_ = 0;
  std::optional<Follower> follower_;
  std::optional<server::Archive> archive_;
  std::optional<GameLog> log_;
  std::optional<ProgressBar> progress_;
  Timer update_timer_{loop_, [this] { update(); }};
  Address own_address_;
  int games_planned_ = 0;
  bool server_started_ = false;
  bool ended_ = false;
  // Last, so that it is also the first to go when an exception passes.
  std::optional<EmbeddedServer> server_;
};

}  // namespace

bool run_match(const MatchSpec& spec) { return MatchRunner(spec).run(); }

}  // namespace inarow::client
