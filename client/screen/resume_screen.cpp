#include "client/screen/list_screens.hpp"
#include "client/screen/visit_screen.hpp"

namespace inarow::client {
namespace {

class ResumeScreen final : public Screen {
 public:
  explicit ResumeScreen(ScreenStack& screens) : screens_(screens) { look(); }

  std::string title() const override { return "Unfinished games"; }

  Choices choices() override {
    Choices all;
    if (!all_.empty()) all.push_back({action::choose, [this] { resume(); }, "resume"});
    if (!all_.empty() && std::holds_alternative<Bookmark>(chosen().way))
      all.push_back({action::forget, [this] { forget(); }});
    all.push_back(screens_.back());
    return all += list_.choices();
  }

  void draw(Canvas& canvas, Rect area) override {
    list_.draw(canvas, area.centred({std::min(area.width - 2, 100), area.height - 2}),
               [this] { resume(); });
  }

 private:
  const Resumable& chosen() const { return all_.at(list_.index()); }

  void resume() {
    const auto started = start_visit(screens_, [this] { return chosen().plan(); });
    if (!started) screens_.tell(started.error() + ".");
  }

  void forget() {
    std::get<Bookmark>(chosen().way).erase();
    look();
  }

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
