// What a browser or another program may do that is unusual, but no fault of theirs.

import { becomes, cell, move, pieces, press, scenario, sees, select, tictactoe } from "./rig.js";

scenario("a game's page outlasts a refused link and repeated chat ids", async (rig) => {
  await rig.serve("--house");
  const ann = await rig.named("ann");
  const [own, bo] = [await rig.client(ann), await rig.client("bo")];
  await own.want("invite", { settings: { ruleset: tictactoe }, side: "SIDE_B" });
  await bo.want("accept", { code: (await own.event("seekOpened")).code });
  const { id: gameId } = await bo.event("game");
  await ann.goto(`${rig.url}games/${gameId}`);
  await bo.ask({ say: { gameId, text: "good luck", id: 1 } });
  await bo.ask({ move: { gameId, revision: 0, cell: { row: 1, col: 1 } } });
  await move(ann, "b1");
  await sees(ann, /bo. to move/);
  await bo.ask({ resign: { gameId } });
  await sees(ann, "You win");

  // Safari does this after a hundred changes in a few seconds.
  await ann.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  for (const gone of ["b1", "b2"]) {
    await press(ann, "The previous move");
    await cell(ann, `${gone}, free`).waitFor();
  }
  await ann.evaluate(() => delete history.replaceState);
  await ann.waitForURL(/move=0/);

  // An offer reaches a player who is trying a mistake again.
  await press(ann, "Review");
  await press(ann, /^Try (your mistakes )?again/);
  await sees(ann, "Find a better move");
  await bo.ask({ makeOffer: { gameId, kind: "OFFER_KIND_REMATCH" } });
  await sees(ann, "offers a rematch");
  await ann.goBack();
  await sees(ann, "Next mistake");
  await press(ann, "Accept the rematch");
  await sees(ann, "Your turn");
  await bo.ask({ say: { gameId: ann.url().split("/").pop(), text: "and again", id: 1 } });
  await sees(ann, "and again");
});

scenario("an unreadable language, a held key and a smaller board do no harm", async (rig) => {
  await rig.serve();
  const page = await rig.visitor("about:blank");
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "languages", { value: ["zh-yue", "en"] }),
  );
  await page.goto(`${rig.url}together`);
  await press(page, "Start a game");
  await cell(page, "column 7,").focus();
  await page.keyboard.down("Enter");
  await sees(page, /Yellow. to move/);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.locator(".playable").waitFor();
  await becomes(() => pieces(page), ["column 7"]);

  await press(page, "New game");
  await select(page.getByRole("dialog"), /^Game/, "Tic-tac-toe");
  await press(page, "Start a game");
  await cell(page, "b2,").and(page.locator("[tabindex='0']")).waitFor();
});
