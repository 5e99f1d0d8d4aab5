// An evening on a hosted server, with people at real terminals and scripts beside them.
#include <csignal>

#include "tests/client/pseudo_terminal.hpp"
#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

using testing::Not;

class AtTheClub : public Programs {
 protected:
  PseudoTerminal join(const std::string& name, const Words& more = {},
                      const std::string& code = {}) {
    Words words{"join", code.empty() ? address : address + "/" + code, "--name", name};
    words.insert(words.end(), more.begin(), more.end());
    return {folder / name, words};
  }

  std::string output_for(const std::string& user, const Words& words) {
    Process& process = feed(words, "", user);
    EXPECT_EQ(process.wait(), 0) << process.errors();
    return process.output();
  }

  /// Of three entrants, in single games. Returns its id.
  std::string create_swiss(const Words& more) {
    Words words{"inarow",  "tournament", "create",  address,  "--format", "swiss",
                "--games", "1",          "--title", "Friday", "--listed", "--json"};
    words.insert(words.end(), more.begin(), more.end());
    const std::vector<Json> events = objects_of(run(words));
    const std::string entry = events.at(1).at("address");
    code_ = entry.substr(entry.rfind('/') + 1);
    return events.at(0).at("id");
  }

  std::string code_;
};

TEST_F(AtTheClub, ATournamentIsEnteredFromTheLobbyAndTheByeIsToldAll) {
  serve();
  const std::string id = create_swiss({"--rounds", "1", "--entrants", "3"});
  auto ann = join("ann");
  ann.await("Tournaments")
      .type("\t\t\t")
      .await("open to all")
      .type("\r")
      .await("It has yet to start");
  auto bo = join("bo", {"--plain"});
  bo.await("Type seek")
      .type("tournaments\n")
      .await("open to all")
      .type("join 1\n")
      .await("You are in the tournament");
  auto cy = join("cy", {}, code_);
  cy.await("Friday, round 1 of 1")
      .await("You have a bye")
      .await("In play")
      .type("\r")
      .await("ann to move");
  ann.await("Your move").type("b2\r");
  cy.await("1. b2").type("Q").await("You have a bye");
  EXPECT_THAT(run({"inarow", "tournament", "show", address, id}), HasSubstr("  v bo\n"));
  bo.await("Your move").type("draw\n");
  ann.await("Accept the draw?").type("Y\r").await("cy wins it.");
  ann.type("Q").await("To the standings?").type("\r").await("Tiebreak");
  cy.await("You win it! You are number 1 of 3, with 1 point.");
  bo.await("You are number 2 of 3, with 0.5 points.");
  const std::string shown = run({"inarow", "tournament", "show", address, id});
  EXPECT_THAT(shown, HasSubstr("Tiebreak"));
  EXPECT_THAT(shown, Not(HasSubstr("Elo")));
}

TEST_F(AtTheClub, TheOrganiserRemovesAnEntrantWhoIsToldSo) {
  serve();
  const std::string id = create_swiss({});
  auto ann = join("ann", {"--plain"}, code_);
  ann.await("You are in the tournament");
  EXPECT_THAT(run({"inarow", "tournament", "remove", address, id, "ann"}), HasSubstr("0 entered"));
  ann.await("An arbiter has removed you");
}

TEST_F(AtTheClub, APersonIsReadyUntilTheyRestAndALatecomerAsksToEnter) {
  serve();
  const std::string id = create_swiss({"--rounds", "2", "--start-at", "1h", "--break", "1h"});
  const auto rule = [&](Words words) {
    words.insert(words.begin() + 1, {address, id});
    words.insert(words.begin(), {"inarow", "tournament"});
    return run(words);
  };
  output_for("ann", {"inarow", "tournament", "enter", address, id, "--name", "ann"});
  auto ann = join("ann");
  ann.await("Lobby").await("It starts in");
  auto bo = join("bo", {"--plain"}, code_);
  bo.resize(160, 60).await("You are in the tournament").type("rest\n").await("You are resting");
  rule({"start"});
  ann.await("opponent has");
  bo.await("or you may forfeit").type("next\n").await("(X)").type("resign\nyes\n");
  ann.await("resigned").await("P rest").type("P\r").await("You are resting");

  auto cy = join("cy", {}, code_);
  cy.await("an arbiter will decide");
  EXPECT_THAT(rule({"show"}), HasSubstr("Asking to enter: cy"));
  rule({"admit", "cy"});
  cy.await("round 1 of 2").await("P rest").type("X\r").await("You have withdrawn");
  bo.type("next\n");
  rule({"break", "0"});
  ann.await("You meet bo").type("G\r").await("R resign");
  const std::size_t before_the_end = bo.await("round 2 of 2").output().size();
  ann.type("R\r").await("You are number 1");
  bo.await("ann and bo share first place");
  cy.await("You are number 3 of 3");
  EXPECT_THAT(bo.await("You are number 1 of 3").output().substr(before_the_end),
              Not(HasSubstr("Type next")));
}

TEST_F(AtTheClub, WhoeverLostWhileAwayIsToldOnceAndHasTheGame) {
  serve({"--grace", "100ms"});
  Process& bo =
      start({"inarow", "join", address, "--name", "bo", "--game", "tictactoe", "--json"}, "bo");
  bo.await_error("Waiting");
  bo.type("b2\n");
  {
    auto ann = join("ann", {"--game", "tictactoe"});
    ann.await("Your move").type("a1\r").await("2. a1");
  }
  const std::string id = Json::parse(bo.await("abandoned")).at("id");
  join("ann").await("While you were away").await("ann abandoned");
  auto again = join("ann", {"--plain"});
  again.await("Type seek").type("history\n").await("abandoned");
  EXPECT_THAT(again.output(), Not(HasSubstr("While you were away")));

  EXPECT_THAT(output_for("ann", {"inarow", "history"}), HasSubstr(id));
  EXPECT_THAT(output_for("ann", {"inarow", "replay", "--id", id}), HasSubstr("2. ann plays a1."));
  const std::string record = run({"inarow", "export", address, "--id", id});
  EXPECT_EQ(output_for("ann", {"inarow", "export"}), record);
  EXPECT_EQ(output_for("bo", {"inarow", "export", "--player", "ANN"}), record);
  EXPECT_EQ(run({"inarow", "export", address, "--player", "ann"}), record);
  EXPECT_EQ(output_for("bo", {"inarow", "export", "--player", "cy"}), "");
  EXPECT_THAT(complaint({"inarow", "export", "--id", "nothing"}), HasSubstr("no such game"));

  const auto working_folder = std::filesystem::current_path();
  std::filesystem::current_path(folder / "ann");
  PseudoTerminal(folder / "ann", {})
      .await("Your games")
      .type("5")
      .await("abandoned")
      .type("*")
      .await("Saved as");
  EXPECT_EQ(run({"inarow", "replay", "inarow-" + id + ".jsonl"}),
            run({"inarow", "replay"}, record));
  std::filesystem::current_path(working_folder);
}

TEST_F(AtTheClub, AStrangersFirstMoveIsCountedDownAndItsLossExplained) {
  serve({"--first-move-time", "1s"});
  auto ann = join("ann", {"--game", "tictactoe", "--plain"});
  ann.await("Waiting for an opponent");
  auto bo = join("bo", {"--game", "tictactoe"});
  ann.await("1 s for this move").await("You made no first move in time.");
  bo.await("ann made no first move");
}

TEST_F(AtTheClub, TheHouseIsOfferedToWhoeverSeeksAlone) {
  serve({"--house"}).await_error("house is open");
  auto ann = join("ann", {"--game", "connect4", "--plain"});
  ann.await("The computer is here: challenge")
      .type("challenge computer-easy\n")
      .await("connect4, 5+3, rated (");
}

TEST_F(AtTheClub, ACommandListsTheSlowGamesThatWaitAndDisturbsNobody) {
  Process& server = serve();
  auto ann = join("ann", {"--plain"});
  ann.await("Type seek").type("invite connect4 3d/move\n");
  const std::string shown = ann.await("Waiting for your friend").screen();
  const std::string code = shown.substr(shown.rfind(address + "/") + address.size() + 1, 16);
  EXPECT_EQ(ann.type("quit\n").finish(), 0);
  EXPECT_EQ(output_for("ann", {"inarow", "games", "--count"}), "0\n");

  auto bo = join("bo", {}, code);
  bo.await("ann to move");
  server.signal(SIGKILL);
  server.wait();
  serve();
  EXPECT_THAT(output_for("ann", {"inarow", "games"}),
              HasSubstr("left: connect4, 3d/move, casual, against bo, on " + address));
  EXPECT_EQ(output_for("bo", {"inarow", "games"}), "");
  EXPECT_EQ(Json::parse(output_for("bo", {"inarow", "games", "--all", "--json"})).at("your_turn"),
            false);
  join("ann").await("Your move").type("4\r").await("1. 4");
  bo.await("Your move");
  EXPECT_EQ(output_for("bo", {"inarow", "games", "--count"}), "1\n");
  Process& stranger = feed({"inarow", "games", address}, "", "cy");
  EXPECT_EQ(stranger.wait(), 1);
  EXPECT_THAT(stranger.errors(), HasSubstr("you have no token"));
}

TEST_F(AtTheClub, ABotLeavesASeriesThatItsOpponentGivesUp) {
  PseudoTerminal host(folder / "ann", {"host", "--listen", "127.0.0.1:0", "--no-page", "--best-of",
                                       "3", "--plain"});
  address = invitation_of(host);
  Process& bot = start_bot("bot", {});
  host.await("Your move").type("resign\nyes\n").await("bot offers").type("decline\n");
  EXPECT_EQ(bot.wait(), 0);
}

TEST_F(AtTheClub, ASlowRematchWaitsForAPlayerInEitherMode) {
  serve();
  auto ann = join("ann", {"--plain"});
  const std::string shown =
      ann.await("Type seek").type("invite 1d/move\n").await("Waiting for your friend").screen();
  const std::string code = shown.substr(shown.rfind(address + "/") + address.size() + 1, 16);
  EXPECT_EQ(
      join("bo", {}, code).await("ann to move").type("R\r").await("resigned").type("Q\r").finish(),
      0);
  ann.await("Type review").type("rematch\n").await("You offer a rematch.");
  ann.type("cancel\n").await("no longer open").type("rematch connect4\n").await("instead of");
  EXPECT_EQ(ann.type("quit\n").finish(), 0);

  // A program is told of no game that it has not asked for, and is not led into another.
  Process& script = start({"inarow", "join", address, "--name", "bo", "--json"}, "bo");
  script.await_error("ann offers a rematch with connect4 instead of tictactoe");
  script.type("accept\n");
  script.end_input();
  EXPECT_EQ(script.wait(), 0);
  EXPECT_EQ(Json::parse(script.output()).at("event"), "rejected");

  join("ann", {"--plain"}).await("rematch to bo is still open").type("mine\n").await("you offer");
  join("bo").await("connect4 instead of tictactoe. Accept?");
  auto bo = join("bo", {"--plain"});
  bo.await("ann offers a rematch").type("accept\n").await("connect4, 1d/move, casual (");
}

TEST_F(AtTheClub, ASlowChallengeOutlivesItsClientUntilItIsWithdrawn) {
  serve();
  output_for("bo", {"inarow", "join", address, "--name", "bo"});
  {
    auto ann = join("ann", {"--opponent", "bo", "--clock", "1d/move"});
    EXPECT_EQ(ann.await("The challenge stays open").type("Q").finish(), 0);
    EXPECT_THAT(ann.screen(), HasSubstr("Your challenge to bo stays open"));
  }
  {
    auto ann = join("ann", {"--plain"});
    ann.await("Your challenge to bo stays open").type("challenge bo connect4 3d/move\n");
    ann.await("The challenge stays open").type("mine\n").await("your challenge");
    EXPECT_EQ(ann.type("cancel 1\n")
                  .await("is withdrawn")
                  .type("players\n")
                  .await("Player")
                  .type("quit\n")
                  .finish(),
              0);
  }
  auto bo = join("bo");
  EXPECT_THAT(bo.await("connect4, 3d/move, rated. Accept?").screen(), Not(HasSubstr("1d/move")));
  auto ann = join("ann");
  ann.await("your challenge").type("X").await("is withdrawn");
  bo.await("Nobody is seeking");
}

TEST_F(AtTheClub, AChallengeIsAnsweredApartFromAnOfferThatStands) {
  serve();
  auto ann = join("ann", {"--plain", "--clock", "1d/move"});
  auto bo = join("bo", {"--plain", "--clock", "1d/move"});
  bo.await("(X)").type("draw\n");
  ann.await("bo offers a draw");
  auto cy = join("cy", {"--plain", "--opponent", "ann", "--game", "connect4"});
  ann.await("challenges you").type("accept\n").await("add which you mean");
  ann.type("accept challenge\n");
  cy.await("(X)");
  EXPECT_THAT(output_for("bo", {"inarow", "history"}), Not(HasSubstr("agreement")));
}

TEST_F(AtTheClub, WhatIsNotOfferedIsStillNamedInTheHelpAndLeftToTheServer) {
  serve();
  const auto [ann, bo] = seat_two();
  ann.type("b2\nhelp\nabort\nundo\nrematch\n");
  const std::string others = ann.await_error("At other times:");
  for (const char* word : {" undo,", " abort,", " rematch,", " hint,", " review,", " seek,"})
    EXPECT_THAT(others, HasSubstr(word));
  EXPECT_THAT(ann.await("rejected", 1), HasSubstr("the game cannot be aborted"));
  EXPECT_THAT(ann.await("rejected", 2), HasSubstr("a rated game has no takebacks"));
  EXPECT_THAT(ann.await("rejected", 3), HasSubstr("once the game is over"));
}

TEST_F(AtTheClub, AScriptPlaysAWholeBestOfThreeAgainstABot) {
  Process& host =
      start({"inarow", "host", "--listen", "127.0.0.1:0", "--no-page", "--best-of", "3", "--json"});
  address = Json::parse(host.await("invite")).at("address");
  Process& bot = start_bot("bot", {});
  for (int game = 1; game <= 2; ++game) {
    host.await("\"start\"", game);
    host.type("resign\n");
  }
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_EQ(host.wait(), 0);
  EXPECT_EQ(std::ranges::count(objects_of(host.output()), "end",
                               [](const Json& event) { return event.at("event"); }),
            2);
}

}  // namespace
}  // namespace inarow::test
