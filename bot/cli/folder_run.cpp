#include "bot/cli/folder_run.hpp"

#include <fmt/format.h>

#include <csignal>
#include <map>

#include "bot/cli/scoreline.hpp"
#include "bot/play/submissions.hpp"
#include "common/cli/command_line.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

constexpr Millis between_looks = std::chrono::seconds{5};

class FolderRun {
 public:
  FolderRun(std::filesystem::path folder, BotOptions options)
      : folder_(std::move(folder)), options_(std::move(options)) {}

  bool play(bool finish_games) {
    for (const std::string& file : look())
      tell(file, "not entered, being neither a program nor a folder");
    if (entries_.empty()) {
      throw std::runtime_error("there is no program or subfolder in " +
                               printable(folder_.string()));
    }
    loop_.on_signals({SIGINT, SIGTERM}, [=, this](int signal) {
      if (closing_ || !(finish_games || (signal == SIGTERM && in_ladder()))) return loop_.stop();
      cli::print_error("inarow-bot: finishing the games in play; a second signal stops at once");
      closing_ = true;
      for (auto& [original, entry] : entries_) entry.replace_with(std::nullopt);
    });
    look_timer_.set(EventLoop::now() + between_looks);
    loop_.run();
    return std::ranges::none_of(entries_, [](const auto& each) { return each.second.failed; });
  }

 private:
  /// One file or subfolder, through all its versions.
  class Entry final : public NetworkBot::Owner {
   public:
    explicit Entry(FolderRun& run) : run_(run) {}

    /// Once the present version has finished its games.
    void replace_with(std::optional<Entrant> version) {
      next = std::move(version);
      if (bot) bot->leave();
      run_.step_soon();
    }

    void start() {
      BotOptions options = run_.options_;
      if (name_.empty()) name_ = next->name;
      options.client.name = name_;
      options.version = version_of(*next);
      options.engine = std::exchange(next, std::nullopt);
      starting = true;
      failed = false;
      scoreline_.emplace(name_ + " ");
      bot.emplace(run_.loop_, std::move(options), *this);
    }

    std::string stamp;
    std::optional<Entrant> next;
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
      starting = false;
      done = true;
      run_.step_soon();
    }

    FolderRun& run_;
    std::string name_;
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

  /// Returns the files that are no entries.
  std::vector<std::string> look() {
    Submissions found = read_submissions(folder_);
    for (auto& [original, entry] : entries_) {
      if (std::ranges::count(found.entrants, original, &Entrant::original) > 0) continue;
      if (!std::exchange(entry.stamp, {}).empty()) entry.replace_with(std::nullopt);
    }
    for (Entrant& entrant : found.entrants) {
      Entry& entry = entries_.try_emplace(entrant.original, *this).first->second;
      const std::string stamp = stamp_of(entrant);
      if (std::exchange(entry.stamp, stamp) != stamp) entry.replace_with(std::move(entrant));
    }
    return found.passed_over;
  }

  void look_again() {
    look_timer_.set(EventLoop::now() + between_looks);
    try {
      if (in_ladder() && !closing_) look();
    } catch (const std::runtime_error& error) {
      // It may be in the middle of being replaced, and games are in play.
      cli::print_error(std::string("inarow-bot: ") + error.what());
    }
  }

  void step_soon() { step_timer_.set(EventLoop::now()); }

  void step() {
    for (auto& [original, entry] : entries_) {
      if (std::exchange(entry.done, false)) entry.bot.reset();
    }
    // One at a time, so that none is blamed for a slow start.
    if (std::ranges::any_of(entries_, [](const auto& each) { return each.second.starting; }))
      return;
    for (auto& [original, entry] : entries_) {
      if (entry.next && !entry.bot) return entry.start();
    }
    if (std::ranges::none_of(entries_,
                             [](const auto& each) { return each.second.bot.has_value(); })) {
      loop_.stop();
    }
  }

  std::filesystem::path folder_;
  BotOptions options_;
  EventLoop loop_;
  /// By the name of its file.
  std::map<std::string, Entry> entries_;
  /// A bot must not be destroyed from its own callback.
  Timer step_timer_{loop_, [this] { step(); }};
  Timer look_timer_{loop_, [this] { look_again(); }};
  bool in_ladder_ = false;
  bool closing_ = false;
};

}  // namespace

bool play_folder(const std::filesystem::path& folder, const BotOptions& options,
                 bool finish_games) {
  return FolderRun(folder, options).play(finish_games);
}

}  // namespace inarow::bot
