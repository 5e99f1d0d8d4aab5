#include "client/hosting/resumable.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/visit.hpp"

namespace inarow::client {
namespace {

class ResumeScreen final : public Screen {
 public:
  explicit ResumeScreen(ScreenStack& screens) : screens_(screens) { look(); }

  std::string title() const override { return "Unfinished games"; }

  Choices choices() const override {
    Choices all;
    if (!all_.empty()) all.push_back({Action::choose, "resume"});
    if (!all_.empty() && std::holds_alternative<Bookmark>(chosen().way))
      all.push_back({Action::forget});
    all.push_back({Action::back});
    std::ranges::copy(ListView::choices(), std::back_inserter(all));
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    list_.draw(canvas, area.centred({std::min(area.width - 2, 100), area.height - 2}),
               [this] { act(Action::choose); });
  }

  void act(Action action) override {
    if (list_.act(action)) return;
    if (action == Action::back) return screens_.close();
    if (action == Action::forget) {
      std::get<Bookmark>(chosen().way).erase();
      return look();
    }
    try {
      auto [plan, venue] = chosen().start();
      auto screen = visit_screen(screens_, std::move(plan), std::move(venue));
      screens_.close();
      screens_.open(std::move(screen));
    } catch (const std::runtime_error& error) {
      screens_.tell(std::string(error.what()) + ".");
    }
  }

 private:
  const Resumable& chosen() const { return all_.at(list_.index()); }

  void look() {
    all_ = resumables();
    Grid grid{{"Game", "Where"}, {}, "You have no unfinished game."};
    for (const Resumable& each : all_) grid.rows.push_back({{each.what, each.where}});
    list_.set(std::move(grid));
  }

  ScreenStack& screens_;
  std::vector<Resumable> all_;
  ListView list_{screens_, {}};
};

}  // namespace

std::unique_ptr<Screen> resume_screen(ScreenStack& screens) {
  return std::make_unique<ResumeScreen>(screens);
}

}  // namespace inarow::client
