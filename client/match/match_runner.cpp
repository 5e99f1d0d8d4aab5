#include "client/match/match_runner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <functional>

#include "bot/play/program_search.hpp"
#include "client/hosting/embedded_server.hpp"
#include "client/hosting/interfaces.hpp"
#include "client/match/cast.hpp"
#include "client/match/follower.hpp"
#include "client/match/match_folder.hpp"
#include "client/match/match_results.hpp"
#include "client/match/transcripts.hpp"
#include "client/model/words.hpp"
#include "common/remote/json_events.hpp"
#include "common/text/unicode.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::client {
namespace {

constexpr Millis between_updates{100};
constexpr Millis between_charts{5000};
constexpr int forfeits_told_of = 3;
constexpr int games_before_warning = 20;

/// The steps follow each other by callbacks: the local entrants start, then the server, then the
/// follower, and only then do the entrants connect. So a program that cannot start is found before
/// any game, no clock runs during a start, and the follower misses nothing.
class MatchRunner final : private Cast::Owner {
 public:
  explicit MatchRunner(MatchSpec& spec) : spec_(spec), folder_(spec) {}

  int run() {
    if (folder_.is_over()) {
      say("All its games have been played. To play anew, choose another --out.");
    } else {
      play();
    }
    if (!results_ && !folder_.is_over()) return interrupted();
    if (!results_) open_results();
    return report();
  }

 private:
  void play() {
    loop_.on_signals({SIGINT, SIGTERM, SIGHUP}, [this](int) { loop_.stop(); });
    std::vector<Cast::Role> roles;
    for (int number = 0; number < std::ssize(spec_.entrants); ++number) {
      if (spec_.entrants[number].kind == bot::Entrant::Kind::remote) continue;
      roles.push_back({options_for(number), folder_.live_games_of(number) > 0});
    }
    const auto at_once = static_cast<int>(spec_.plan.concurrency());
    // Somebody who connects from elsewhere must find all their opponents there.
    const std::size_t seats = spec_.has_remote_entrant() ? roles.size() : std::max(16, 4 * at_once);
    cast_.emplace(loop_, roles, Cast::Sizes{at_once, seats}, static_cast<Cast::Owner&>(*this));
    try {
      loop_.run();
    } catch (const std::exception&) {
      if (server_) server_->check();
      throw;
    }
    // While there are games to play, the server must not see the entrants go and hold that against
    // them. Otherwise they go first, which spares it the wait for their connections to close.
    if (!ended_) server_.reset();
    cast_.reset();
    follower_.reset();
    server_.reset();
    progress_.reset();
  }

  bot::BotOptions options_for(int number) {
    const bot::Entrant& entrant = spec_.entrants[number];
    bot::BotOptions options;
    options.client = local_client();
    options.client.name = entrant.name;
    options.client.bot = true;
    options.client.token = token_;
    options.player.seed = folder_.seed() + (std::uint64_t{1} << 32U) * number;
    options.player.level = entrant.level;
    if (entrant.kind != bot::Entrant::Kind::level) options.engine = entrant;
    options.rules = spec_.rules();
    if (spec_.start_time) options.start_time = *spec_.start_time;
    set_up(options, entrant, spec_);
    if (spec_.setups.transcripts) {
      options.on_exchange = std::bind_front(&Transcripts::keep, &transcripts_, entrant.name);
    }
    options.connect_at_once = false;
    options.sandbox = spec_.sandbox;
    options.pauses = !spec_.ponder;
    if (!spec_.parameters.empty()) {
      options.options_for_game = [this, number](int game) {
        return results_->tuner().options_for(game, number == 0);
      };
    }
    options.on_note = [this](const GameId& id, const Note& note) { files_.keep(id, note); };
    options.on_errors = [this, name = entrant.name](const GameId& id, const std::string& errors) {
      if (!obstacles_.contains(name)) files_.keep_errors(name, id, errors);
    };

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

  void on_assembled(const std::vector<Cast::Unable>& unable) override {
    std::string reports;
    for (const auto& [name, report] : unable) {
      reports += (reports.empty() ? "" : "\ninarow: ") + report;
      obstacles_[name] = report;
    }
    if (spec_.sandbox && reports.find("ModuleNotFoundError") != std::string::npos) {
      reports +=
          "\nThe sandbox has the system's Python and its packages. --share DIR adds another.";
    }
    if (!reports.empty() && !spec_.keep_going) throw std::runtime_error(reports);
    if (!reports.empty()) say("inarow: " + reports);
    start_server();
  }

  void start_server() {
    const bool reachable = spec_.listen || spec_.has_remote_entrant();
    Address listen = spec_.listen.value_or(Address{"127.0.0.1", 0});
    if (reachable && listen.port == 0) listen.port = folder_.earlier_port().value_or(0);
    server::ServerOptions options;
    options.trusted = {Subnet::parse("127.0.0.0/8").value()};
    options.core.limits = spec_.limits;
    options.core.limits.move_margin = margin_for_server(spec_);
    options.commit_inline = true;
    server_.emplace(folder_.open_for_play(token_), std::vector{listen}, options);
    open_results();
    if (log().games() > 0) say(fmt::format("Resuming after {} games.", log().games()));
    say(clocks_in_words(spec_));
    if (reachable) announce();

    own_address_ = server_->address();
    if (own_address_.is_wildcard()) own_address_.host = "127.0.0.1";
    ClientOptions guest = local_client();
    guest.address = own_address_;
    follower_.emplace(loop_, guest, MatchFolder::tournament,
                      Follower::Callbacks{[this](const auto& summary) { on_changed(summary); },
                                          [this] { on_over(); }});
    if (spec_.report.json) follower_->add_observer(events_);
  }

  void announce() {
    folder_.keep_port(server_->address().port);
    Address address = reachable_addresses(server_->address()).front();
    const std::string watch = command_for("watch", address);
    address.code = folder_.code();
    if (spec_.report.json) return JsonEvents::print_invite(address.with_code(), {});
    cli::print_line("listening on " + address.server());
    for (const bot::Entrant& entrant : spec_.entrants) {
      if (entrant.kind != bot::Entrant::Kind::remote) continue;
      cli::print_line(fmt::format("{} --name {}", command_for("join", address), entrant.name));
    }
    say("A bot enters with inarow-bot play in place of inarow join. To watch: " + watch);
    if (!spec_.has_remote_entrant()) return;
    say(fmt::format(
        "The clock is {}, from the moment that they enter. A no-show forfeits after {}.",
        wire::read(spec_.plan.game())->clock.name(),
        format_duration(Millis{spec_.plan.no_show_ms()})));
  }

  void on_changed(const v1::TournamentSummary& summary) {
    results_->catch_up();
    // A knock-out's playoffs come within a round.
    if (std::exchange(round_, summary.round()) != summary.round() ||
        spec_.plan.format() == v1::FORMAT_KNOCKOUT)
      read_pairings();
    cast_->reconsider();
    if (progress_) return;
    progress_.emplace(log().games(), EventLoop::now());
    own_address_.code = folder_.code();
    cast_->enter(own_address_);
    update();
  }

  void read_pairings() {
    const v1::Tournament report = results_->tournament();
    const auto name_at = [&](std::uint32_t place) -> const std::string& {
      return report.standings(static_cast<int>(place)).player().name();
    };
    games_paired_.clear();
    for (int number = 0; number < report.pairings_size(); ++number) {
      const v1::Tournament::Pairing& pairing = report.pairings(number);
      if (!pairing.has_second()) continue;
      games_paired_[std::minmax(name_at(pairing.first()), name_at(pairing.second()))] +=
          server::games_of_meeting(spec_.plan, report.standings_size(), number).size() *
          static_cast<int>(1 + pairing.playoffs());
    }
  }

  bool still_meet(const std::string& one, const std::string& another) const override {
    const auto paired = games_paired_.find(std::minmax(one, another));
    return paired != games_paired_.end() && log().games_between(one, another) < paired->second;
  }

  void on_over() {
    ended_ = true;
    cast_->dismiss();
  }

  void on_all_gone() override { loop_.stop(); }

  void update() {
    results_->catch_up();
    // A test would go on for thousands of games, and then decide on next to none.
    if (spec_.plan.has_sprt() && !warned_ && log().played_out() >= games_before_warning) warn();
    // On a terminal, the events show the progress, and a bar would get in between them.
    if (!spec_.report.json || isatty(STDOUT_FILENO) == 0)
      progress_->show(results_->progress(), EventLoop::now());
    if (EventLoop::now() >= charted_at_ + between_charts) {
      charted_at_ = EventLoop::now();
      results_->draw_charts();
      if (spec_.report.json && !spec_.parameters.empty())
        cli::print_line(results_->progress_event());
    }
    update_timer_.set(EventLoop::now() + between_updates);
  }

  void warn() {
    const auto warning = log().warning();
    warned_ = warning.has_value();
    if (warning) say(*warning);
  }

  void on_forfeit(const std::string& name, const bot::Forfeit& forfeit) override {
    const std::filesystem::path file = files_.keep(name, forfeit);
    if (obstacles_.contains(name) || ++forfeits_[name] > forfeits_told_of) return;
    say(fmt::format("{} forfeits game {} ({}): {}. See {}{}", name, forfeit.game,
                    to_string(forfeit.reason), printable(forfeit.cause, 300), file.string(),
                    forfeits_[name] == forfeits_told_of ? " for this and any more" : ""));
  }

  void say(const std::string& text) {
    if (progress_) progress_->clear();
    if (!spec_.silent) cli::print_error(text);
  }

  void open_results() {
    results_.emplace(MatchResults::Event{folder_.path(), folder_.seed(),
                                         spec_.entrants.front().name, spec_.parameters});
  }

  const GameLog& log() const { return results_->log(); }

  int report() {
    if (spec_.silent)
      return is_over(results_->tournament().summary()) ? cli::exit_done : cli::exit_failed;
    keep_entry_notes();
    const int status = results_->report(spec_.report);
    return status == cli::exit_failed ? interrupted() : status;
  }

  void keep_entry_notes() const {
    EntryNotes notes{.obstacles = folder_.is_over() ? files_.entry_notes().obstacles : obstacles_};
    for (const bot::Entrant& entrant : spec_.entrants) {
      if (entrant.original.empty()) continue;
      notes.originals[entrant.name] = printable(entrant.original);
      if (entrant.obstacle.empty()) notes.commands[entrant.name] = bot::command_text(entrant);
    }
    files_.keep(notes);
  }

  int interrupted() {
    say("inarow: interrupted. Run the same command again to resume");
    return cli::exit_failed;
  }

  const MatchSpec& spec_;
  MatchFolder folder_;
  /// The local entrants' for this run.
  std::string token_ = make_token();
  EventLoop loop_;
  JsonEvents events_;
  MatchFiles files_{folder_.path()};
  Transcripts transcripts_{folder_.path() / "transcripts"};
  std::optional<Cast> cast_;
  /// By name: why an entrant could not start, and how many games it has forfeited in this run.
  std::map<std::string, std::string> obstacles_;
  std::map<std::string, int> forfeits_;
  /// In the rounds so far, by the two names in order.
  std::map<std::pair<std::string, std::string>, int> games_paired_;
  std::uint32_t round_ = 0;
  std::optional<Follower> follower_;
  std::optional<MatchResults> results_;
  std::optional<ProgressBar> progress_;
  Timer update_timer_{loop_, [this] { update(); }};
  Address own_address_;
  Instant charted_at_ = EventLoop::now();
  bool ended_ = false;
  bool warned_ = false;
  // Last, so that it is also the first to go when an exception passes.
  std::optional<EmbeddedServer> server_;
};

}  // namespace

int run_match(MatchSpec& spec) { return MatchRunner(spec).run(); }

}  // namespace inarow::client
