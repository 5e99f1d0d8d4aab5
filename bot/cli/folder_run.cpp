#include "bot/cli/folder_run.hpp"

#include <fmt/format.h>

#include <csignal>
#include <map>

#include "bot/cli/scoreline.hpp"
#include "bot/play/submissions.hpp"
#include "common/cli/command_line.hpp"
#include "common/identity/name.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

constexpr Millis between_looks = std::chrono::seconds{5};

/// An entry as it was when the folder was looked at.
struct Sighting {
  Entrant entrant;
  std::string stamp;
  std::string version;
};

/// By the key of the name that it plays under.
using Sightings = std::map<std::string, Sighting>;

/// It reads only the entries that may have changed since `before`.
Sightings sight(const std::vector<Entrant>& entrants, const Sightings& before) {
  Sightings now;
  for (const Entrant& entrant : entrants) {
    const std::string key = Name::parse(entrant.name).value().key;
    const std::string stamp = stamp_of(entrant);
    const bool same = before.contains(key) && before.at(key).stamp == stamp;
    now[key] = {entrant, stamp, same ? before.at(key).version : version_of(entrant)};
  }
  return now;
}

class FolderRun {
 public:
  FolderRun(std::filesystem::path folder, BotOptions options)
      : folder_(std::move(folder)), options_(std::move(options)) {}

  bool play(bool finish_games) {
    const Submissions found = read_submissions(folder_);
    for (const std::string& file : found.passed_over)
      tell(file, "not entered, being neither a program nor a folder");
    if (found.entrants.empty()) {
      throw std::runtime_error("there is no program or subfolder in " +
                               printable(folder_.string()));
    }
    loop_.on_signals({SIGINT, SIGTERM}, [=, this](int signal) {
      const bool gently = finish_games || (signal == SIGTERM && in_ladder());
      if (closing_ || !gently) return loop_.stop();
      cli::print_error("inarow-bot: finishing the games in play; a second signal stops at once");
      closing_ = true;
      for (auto& [key, entry] : entries_) entry.replace_with(std::nullopt);
    });
    follow(sight(found.entrants, {}));
    loop_.run();
    return std::ranges::none_of(entries_, [](const auto& each) { return each.second.failed; });
  }

 private:
  /// One name, through all its versions.
  class Entry final : public NetworkBot::Owner {
   public:
    explicit Entry(FolderRun& run) : run_(run) {}

    /// Once the present version has finished its games.
    void replace_with(std::optional<Sighting> version) {
      next = std::move(version);
      replaced_ = true;
      if (bot) bot->leave();
      run_.step_soon();
    }

    void start() {
      BotOptions options = run_.options_;
      options.client.name = name_ = next->entrant.name;
      options.client.on_behalf = true;
      options.version = next->version;
      options.engine = std::exchange(next, std::nullopt)->entrant;
      replaced_ = false;
      starting = true;
      failed = false;
      scoreline_.emplace(name_ + " ");
      bot.emplace(run_.loop_, std::move(options), *this);
    }

    std::optional<Sighting> next;
    std::optional<NetworkBot> bot;
    bool starting = false;
    bool done = false;
    bool failed = false;

   private:
    void on_notice(const std::string& text) override { tell(name_, text); }
    void on_forfeit(const Forfeit& forfeit) override { tell(name_, describe(forfeit)); }

    void on_ready() override {
      bot->connect(run_.options_.client.address);
      bot->session().add_observer(*scoreline_);
      starting = false;
      run_.step_soon();
    }

    void on_done(const std::optional<Refusal>& failure) override {
      if (failure) tell(name_, failure->reason);
      failed = failure.has_value();
      run_.expects_changes_ = replaced_ || bot->has_given_up();
      starting = false;
      done = true;
      run_.step_soon();
    }

    FolderRun& run_;
    std::string name_;
    bool replaced_ = false;
    std::optional<Scoreline> scoreline_;
  };

  static void tell(const std::string& who, const std::string& text) {
    cli::print_error(fmt::format("inarow-bot: {}: {}", who, text));
  }

  bool in_ladder() {
    const auto knows = [](const auto& each) {
      return each.second.bot && each.second.bot->is_in_ladder();
    };
    return in_ladder_ = in_ladder_ || std::ranges::any_of(entries_, knows);
  }

  void follow(Sightings now) {
    for (const auto& [key, gone] : seen_) {
      if (!now.contains(key)) entries_.at(key).replace_with(std::nullopt);
    }
    for (const auto& [key, sighting] : now) {
      if (seen_.contains(key) && seen_.at(key).stamp == sighting.stamp) continue;
      entries_.try_emplace(key, *this).first->second.replace_with(sighting);
    }
    seen_ = std::move(now);
    look_timer_.set(EventLoop::now() + between_looks);
  }

  /// On another thread, since one large entry would otherwise cost the others their clocks.
  void look_again() {
    if (!in_ladder()) return look_timer_.set(EventLoop::now() + between_looks);
    reader_.post([this, seen = seen_]() mutable {
      try {
        seen = sight(read_submissions(folder_).entrants, seen);
      } catch (const std::runtime_error& error) {
        // It may be in the middle of being replaced, and games are in play.
        cli::print_error(std::string("inarow-bot: ") + error.what());
      }
      loop_.post([this, seen] {
        if (!closing_) follow(seen);
      });
    });
  }

  void step_soon() { step_timer_.set(EventLoop::now()); }

  void step() {
    const bool stays = in_ladder() && expects_changes_ && !closing_;
    for (auto& [key, entry] : entries_) {
      if (std::exchange(entry.done, false)) entry.bot.reset();
    }
    // One at a time, so that none is blamed for a slow start.
    if (std::ranges::any_of(entries_, [](const auto& each) { return each.second.starting; }))
      return;
    for (auto& [key, entry] : entries_) {
      if (entry.next && !entry.bot) return entry.start();
    }
    const auto is_running = [](const auto& each) { return each.second.bot.has_value(); };
    if (std::ranges::any_of(entries_, is_running)) return;
    stays ? tell(printable(folder_.string()), "no entry is running; waiting for a change")
          : loop_.stop();
  }

  std::filesystem::path folder_;
  BotOptions options_;
  EventLoop loop_;
  Sightings seen_;
  /// By the same keys.
  std::map<std::string, Entry> entries_;
  /// A bot must not be destroyed from its own callback.
  Timer step_timer_{loop_, [this] { step(); }};
  Timer look_timer_{loop_, [this] { look_again(); }};
  bool in_ladder_ = false;
  /// The last bot to go went because of its files, and not because the ladder or its server did.
  bool expects_changes_ = false;
  bool closing_ = false;
  Workers reader_{1};
};

}  // namespace

bool play_folder(const std::filesystem::path& folder, const BotOptions& options,
                 bool finish_games) {
  return FolderRun(folder, options).play(finish_games);
}

}  // namespace inarow::bot
