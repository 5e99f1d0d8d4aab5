#include <algorithm>
#include <utility>
#include <vector>

#include "client/screen/visit_screen.hpp"

namespace inarow::client {
namespace {

class SafetyScreen final : public Screen {
 public:
  SafetyScreen(VisitContext& context, std::vector<std::string> players)
      : context_(context), players_(std::move(players)) {
    safety_.refresh();
  }

  std::string title() const override { return "Blocks, reports and privacy"; }
  std::string instructions() const override {
    return "A stranger is anyone with whom you have had no game by a challenge or an invitation.";
  }

  Choices choices() override {
    return {{action::choose, [this] { choose(); }},
            {action::down, [this] { ++cursor_; }, "move", "↑↓"},
            {action::up, [this] { --cursor_; }},
            screens_.back()};
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.centred({std::min(area.width - 2, 74), area.height - 2});
    Rect list = area.take_top(area.height - 4);
    const std::vector<Item> all = items();
    if (all.empty()) canvas.put_left(list, "Waiting for the server…", faint);
    const int count = static_cast<int>(all.size());
    cursor_ = std::clamp(cursor_, 0, std::max(0, count - 1));
    for (int index = std::max(0, cursor_ - list.height + 1); index < count && list.height > 0;
         ++index) {
      const Rect row = list.take_top(1);
      canvas.put_left(row, all[index].text, index == cursor_ ? selected : Style{});
      canvas.on_click(row, [this, index] {
        cursor_ = index;
        choose();
      });
    }
    context_.news.draw(canvas, area);
  }

 private:
  struct Item {
    std::string text;
    Task run;
  };

  void choose() {
    const std::vector<Item> all = items();
    if (!all.empty()) all[std::clamp(cursor_, 0, static_cast<int>(all.size()) - 1)].run();
  }

  Item unblock(const std::string& name) const {
    // The next name takes its row, so a second Enter must not unblock that one too.
    return {"Unblock " + name, [this, name] {
              screens_.confirm("Unblock " + name + "?",
                               [this, name] { safety_.block(name, true); });
            }};
  }

  Item block(const std::string& name) const {
    return {"Block " + name, [this, name] {
              screens_.confirm("Block " + name + "?", [this, name] { safety_.block(name); });
            }};
  }

  Item report(const std::string& name) const {
    return {"Report " + name, [this, name] {
              screens_.read_line("What has " + name + " done?", max_report_characters,
                                 [this, name](const auto& text) { safety_.report(name, text); });
            }};
  }

  std::vector<Item> items() const {
    std::vector<Item> all;
    if (!safety_.account()) return all;
    const auto& blocked = safety_.account()->blocked();
    for (const std::string& name : players_) {
      all.push_back(std::ranges::count(blocked, name) > 0 ? unblock(name) : block(name));
      all.push_back(report(name));
    }
    for (const Approach approach : {Approach::challenges, Approach::chat}) {
      all.push_back({safety_.privacy_text(approach),
                     [this, approach] { safety_.allow(approach, !safety_.allows(approach)); }});
    }
    for (const std::string& name : blocked) {
      if (std::ranges::count(players_, name) == 0) all.push_back(unblock(name));
    }
    return all;
  }

  VisitContext& context_;
  ScreenStack& screens_ = context_.screens;
  Safety& safety_ = context_.visit.safety;
  std::vector<std::string> players_;
  int cursor_ = 0;
};

}  // namespace

Choices VisitContext::safety_choices(std::vector<std::string> players) {
  if (!visit.safety.is_offered() || visit.phase() == Phase::failed) return {};
  if (const GameView* const table = visit.rematches.to_answer()) {
    const std::string& name = table->name(other(*table->you));
    if (std::ranges::count(players, name) == 0) players.push_back(name);
  }
  if (const v1::Listing* const challenge = visit.matchmaking.challenge_to_answer()) {
    std::erase(players, challenge->owner().name());
    players.insert(players.begin(), challenge->owner().name());
  }
  std::erase(players, "");
  std::erase(players, visit.server.name());
  return {{action::safety,
           [this, players] { screens.open(std::make_unique<SafetyScreen>(*this, players)); }}};
}

}  // namespace inarow::client
