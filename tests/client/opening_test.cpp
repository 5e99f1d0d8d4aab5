#include <gmock/gmock.h>

#include "client/hosting/venue.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/visit_screen.hpp"
#include "tests/client/window.hpp"
#include "tests/support/games.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class OpeningScreens : public testing::Test {
 protected:
  Window& open(const client::PlayRequest& request) {
    ann_.screens().open(client::visit_screen(ann_.screens(), client::plan_to_play(request)));
    return ann_;
  }

  /// At one keyboard.
  Window& start(const std::string& rule) {
    return open({{rules_of("renju+" + rule)}, std::nullopt}).await("places");
  }

  /// Types each line, and waits for what it should bring.
  static Window& act(Window& window,
                     const std::vector<std::pair<std::string, std::string>>& steps) {
    for (const auto& [line, effect] : steps) window.type(line + "\n").await(effect);
    return window;
  }

  static Window& place_three(Window& window) {
    return act(window, {{"h8", "stone 2 of 3"}, {"h9", "stone 3 of 3"}, {"h7", "D8 Shogetsu"}});
  }

  Room room_;
  Window ann_{room_};
};

TEST_F(OpeningScreens, TheSquareIsShownAndAnEquivalentOfferIsRefused) {
  act(start("rif").await("X is Black, and O is White."),
      {{"", "stone 2 of 3"}, {"a1", "must be in the central 3x3"}});
  EXPECT_THAT(ann_.text(false), HasSubstr(". +(X)+ ."));
  act(ann_, {{"h9", "stone 3 of 3"}, {"h7", "▶ ? guest"}, {"h6", "ann to offer (1 of 2)"}});
  EXPECT_THAT(ann_.text(), HasSubstr("▶ X ann"));
  act(ann_, {{"g9", "(2 of 2)"}, {"i6", "i6 is equivalent to the offer g9"}, {"j7", "keeps one"}});
  act(ann_, {{"a1", "a1 was not offered"}, {"3", "there is no offer 3"}, {"2", "5. j7"}});
}

TEST_F(OpeningScreens, TheWordsOfLineModeWorkToo) {
  act(place_three(start("soosyrv")), {{"swap", "guest takes X"},
                                      {"h6", "names how many"},
                                      {"g9", "the number of offers comes first"},
                                      {"count 9", "must be from 1 to 8"},
                                      {"count 1", "Press S to take O"},
                                      {"offer g9", "Offers: 1=g9."},
                                      {"g9", "5. g9"}});
}

TEST_F(OpeningScreens, TwelveOffersAreNumberedAndOneIsKeptByAClick) {
  place_three(start("yamaguchi")).click("12\n").await("asks for 12 offers").type("a15\n");
  for (int row = 1; row <= 11; ++row)
    ann_.await("(" + std::to_string(row) + " of 12)").type("m" + std::to_string(row) + "\n");
  ann_.await("(12 of 12)").type("n9\n").await("keeps one").expect_snapshot("twelve_offers", false);
  ann_.click("11 · ·  ").await("5. m11");
}

TEST_F(OpeningScreens, TaraguchiTurnsFromAStoneToTenOffersAndBack) {
  act(start("taraguchi"), {{"h8", "guest to choose"},
                           {"h9", "ann to choose"},
                           {"i9", "guest to choose"},
                           {"g9", "Tab offer 10"},
                           {"a1", "must be in the central 9x9"},
                           {"\ta1", "ann to offer (2 of 10)"},
                           {"U", "Tab offer 10"}});
  ann_.click("Tab offer 10").click("Tab one stone").type("i7\n").await("Press S to take X");
}

TEST_F(OpeningScreens, AHintLeadsFromOfferToOffer) {
  const Settings settings{.rules = rules_of("renju+rif"),
                          .start = game_of("renju", "h8 h9 h7 h6").moves()};
  open({settings, search::Level::classic}).await("Your offer (1 of 2)");
  EXPECT_THAT(ann_.type("H").await(": they are").text(), HasSubstr("*"));
  EXPECT_THAT(ann_.type("\n").await("Your offer (2 of 2)").text(), HasSubstr("*"));
  ann_.type("\n").await("6. ");
}

TEST_F(OpeningScreens, APersonIsSuggestedARuleAndASpectatorSeesTheSteps) {
  Window bo(room_);
  Window cy(room_);
  ann_.join(room_.server(), "ann").await("Nobody is seeking").type("S");
  EXPECT_THAT(ann_.text(), Not(HasSubstr("Suggested")));
  ann_.type("hh").await("Suggested: soosyrv").type("kl\n").await("renju+soosyrv");
  bo.join(room_.server(), "bo").await("renju+soosyrv").type("\n").await("place an X");
  const bool ann_opens = ann_.await("place an X").text().find("Your move") != std::string::npos;
  Window& opener = ann_opens ? ann_ : bo;
  Window& other = ann_opens ? bo : ann_;
  cy.join(room_.server(), "cy").await("Nobody is seeking").type("\t\t").await("renju+soosyrv");
  cy.type("\n").await("marked +");
  place_three(opener);
  act(other.await("Your choice"), {{"h6", "Name how many"}, {"llh", "You ask for 3 offers"}});
  act(opener.await("Your choice"), {{"S", "You take O"}});
  act(other.await("Your offer"), {{"g9", "(2 of 3)"}, {"a1", "(3 of 3)"}, {"a2", "keeps one"}});
  EXPECT_THAT(cy.await("Offers: 1=g9 2=a1 3=a2.").text(), HasSubstr("· 1 O ·"));
  opener.await("Your choice").type("\t\t\n");
  EXPECT_THAT(cy.await("5. a1").text(), HasSubstr("D8 Shogetsu"));
}

TEST_F(OpeningScreens, TheFormOffersOnlyTheRulesThatGoWithTheGame) {
  ann_.type("1hhkh").await("◀ taraguchi ▶");
  EXPECT_THAT(ann_.type("jl").text(), Not(HasSubstr("taraguchi")));
  ann_.type("kh\n").await("caro+swap2");
}

TEST_F(OpeningScreens, AReplayShowsTheChoicesAndTheOffers) {
  const Game game = game_of("renju+soosyrv", "h8 h9 i9 swap g9 count 2 offer i7 offer j8 j8 g8");
  ann_.screens().open(client::replay_screen(ann_.screens(), {{game, {"bo", "ann"}}}));
  EXPECT_THAT(ann_.type("ll").text(), Not(HasSubstr("Kagetsu")));
  EXPECT_THAT(ann_.type("l").text(), HasSubstr("bo takes X"));
  ann_.type("l").expect_snapshot("replay_offers");
}

TEST_F(OpeningScreens, TheAnalysisBoardListsAsManyFifthMovesAsAreAskedFor) {
  const client::AnalysisBoard board{Variations(game_of("renju", "h8 h9 h7 h6"))};
  ann_.screens().open(client::analysis_screen(ann_.screens(), board));
  EXPECT_THAT(ann_.text(), HasSubstr("D8 Shogetsu"));
  EXPECT_THAT(ann_.type("+++++").text(), HasSubstr("from 1 to 12 fifth moves"));
  ann_.await("Best fifth moves: 12").await("12. ");
  EXPECT_THAT(ann_.type("-").await("11. ").text(), Not(HasSubstr("12. ")));
}

}  // namespace
}  // namespace inarow::test
