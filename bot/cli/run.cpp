#include "bot/cli/run.hpp"

#include <fmt/format.h>

#include <csignal>
#include <map>

#include "bot/cli/scoreline.hpp"
#include "bot/play/network_bot.hpp"
#include "bot/play/submissions.hpp"
#include "common/cli/command_line.hpp"
#include "common/identity/name.hpp"
#include "common/remote/json_events.hpp"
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

/// `who` is empty for a bot that plays alone.
void tell(const std::string& who, const std::string& text) {
  cli::print_error(fmt::format("inarow-bot: {}{}{}", who, who.empty() ? "" : ": ", text));
}

/// Starts bots, reports on them, and ends when none is left.
class Run {
 public:
  /// `folder` is where the bots come from, for messages, or empty.
  Run(bool finish_games, bool json, std::string folder = {})
      : json_(json), folder_(std::move(folder)) {
    loop_.on_signals({SIGINT, SIGTERM}, [=, this](int signal) {
      const bool gently = finish_games || (signal == SIGTERM && in_ladder());
      if (closing_ || !gently) return loop_.stop();
      tell({}, "finishing the games in play; a second signal stops at once");
      closing_ = true;
      for (auto& [key, entry] : entries_) entry.replace_with(std::nullopt);
    });
  }

  /// Starts `next` once the present bot under `key`, if there is one, has finished its games.
  void replace(const std::string& key, std::optional<BotOptions> next) {
    if (!closing_) entries_.try_emplace(key, *this).first->second.replace_with(std::move(next));
  }

  bool play() {
    loop_.run();
    return std::ranges::none_of(entries_, [](const auto& each) { return each.second.failed; });
  }

  bool in_ladder() {
    const auto knows = [](const auto& each) {
      return each.second.bot && each.second.bot->is_in_ladder();
    };
    return in_ladder_ = in_ladder_ || std::ranges::any_of(entries_, knows);
  }

  EventLoop& loop() { return loop_; }

 private:
  /// One name, through all its versions.
  class Entry final : public NetworkBot::Owner {
   public:
    explicit Entry(Run& run) : run_(run) {}

    void replace_with(std::optional<BotOptions> version) {
      next = std::move(version);
      replaced_ = true;
      if (bot) bot->leave();
      run_.step_soon();
    }

    void start() {
      if (!run_.folder_.empty()) name_ = *next->client.name;
      address_ = next->client.address;
      replaced_ = false;
      starting = true;
      failed = false;
      scoreline_.emplace(name_.empty() ? "" : name_ + " ");
      bot.emplace(run_.loop_, *std::exchange(next, std::nullopt), *this);
    }

    std::optional<BotOptions> next;
    std::optional<NetworkBot> bot;
    bool starting = false;
    bool done = false;
    bool failed = false;

   private:
    void on_notice(const std::string& text) override { tell(name_, text); }
    void on_forfeit(const Forfeit& forfeit) override { tell(name_, describe(forfeit)); }

    void on_ready() override {
      bot->connect(address_);
      bot->session().add_observer(run_.json_ ? static_cast<GameObserver&>(events_) : *scoreline_);
      starting = false;
      run_.step_soon();
    }

    void on_done(const std::optional<Refusal>& failure) override {
      if (failure) tell(name_, failure->reason);
      failed = failure.has_value();
      run_.expects_changes_ = !run_.folder_.empty() && (replaced_ || bot->has_given_up());
      starting = false;
      done = true;
      run_.step_soon();
    }

    Run& run_;
    std::string name_;
    Address address_;
    bool replaced_ = false;
    std::optional<Scoreline> scoreline_;
    JsonEvents events_;
  };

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
    stays ? tell(folder_, "no entry is running; waiting for a change") : loop_.stop();
  }

  bool json_;
  std::string folder_;
  EventLoop loop_;
  std::map<std::string, Entry> entries_;
  /// A bot must not be destroyed from its own callback.
  Timer step_timer_{loop_, [this] { step(); }};
  bool in_ladder_ = false;
  /// The last bot to go went because of its files, and not because the ladder or its server did.
  bool expects_changes_ = false;
  bool closing_ = false;
};

/// Keeps the bots of a run the same as the entries of a folder.
class FolderWatch {
 public:
  FolderWatch(Run& run, std::filesystem::path folder, BotOptions options)
      : run_(run), folder_(std::move(folder)), options_(std::move(options)) {}

  void follow(Sightings now) {
    for (const auto& [key, gone] : seen_) {
      if (!now.contains(key)) run_.replace(key, std::nullopt);
    }
    for (const auto& [key, sighting] : now) {
      if (seen_.contains(key) && seen_.at(key).stamp == sighting.stamp) continue;
      BotOptions options = options_;
      options.client.name = sighting.entrant.name;
      options.client.on_behalf = true;
      options.version = sighting.version;
      options.engine = sighting.entrant;
      run_.replace(key, std::move(options));
    }
    seen_ = std::move(now);
    look_timer_.set(EventLoop::now() + between_looks);
  }

 private:
  /// On another thread, since one large entry would otherwise cost the others their clocks.
  void look_again() {
    if (!run_.in_ladder()) return look_timer_.set(EventLoop::now() + between_looks);
    reader_.post([this, seen = seen_]() mutable {
      try {
        seen = sight(read_submissions(folder_).entrants, seen);
      } catch (const std::runtime_error& error) {
        // It may be in the middle of being replaced, and games are in play.
        tell({}, error.what());
      }
      run_.loop().post([this, seen] { follow(seen); });
    });
  }

  Run& run_;
  std::filesystem::path folder_;
  BotOptions options_;
  Sightings seen_;
  Timer look_timer_{run_.loop(), [this] { look_again(); }};
  Workers reader_{1};
};

}  // namespace

bool play_one(const BotOptions& options, bool finish_games, bool json) {
  Run run(finish_games, json);
  run.replace({}, options);
  return run.play();
}

bool play_folder(const std::filesystem::path& folder, const BotOptions& options,
                 bool finish_games) {
  const Submissions found = read_submissions(folder);
  if (!found.passed_over.empty()) tell({}, found.passed_over_text());
  if (found.entrants.empty()) {
    throw std::runtime_error("there is no program or subfolder in " + printable(folder.string()));
  }
  Run run(finish_games, false, printable(folder.string()));
  FolderWatch watch(run, folder, options);
  watch.follow(sight(found.entrants, {}));
  return run.play();
}

}  // namespace inarow::bot
