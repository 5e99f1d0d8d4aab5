// Renews the pictures of the manual and the README. It is run by hand.
import { fileURLToPath } from "node:url";

import { choose, phone, press, scenario, sees } from "./rig.js";

const pathOf = (name) => fileURLToPath(new URL(`../../docs/play/${name}.png`, import.meta.url));
const moves =
  "g7 f8 g6 g8 h8 f6 h7 f7 f5 i8 h9 h6 g5 e5 h10 h11 i9 f9 f10 j10 k7 j8 i7 j7 g9 j6 e11".split(
    " ",
  );
const ruleset = { width: 15, height: 15, k: 5, renju: true };
const pocket = { ...phone, viewport: { width: 390, height: 720 }, deviceScaleFactor: 1 };

scenario("the manual's pictures", async (rig) => {
  await rig.serve("--house");
  const ann = await rig.named("ann", pocket);
  const shots = [];
  const shoot = async () => shots.push((await ann.screenshot()).toString("base64"));
  await choose(ann, "Renju");
  await ann.mouse.move(0, 0);
  await shoot();

  const players = [await rig.client(ann, ["renju"]), await rig.client("bo", ["renju"])];
  const settings = { ruleset, clock: { baseMs: 300_000, incrementMs: 3000 } };
  await players[0].want("invite", { settings });
  await players[1].want("accept", { code: (await players[0].event("seekOpened")).code });
  const { id: gameId } = await players[1].event("game");
  await ann.goto(`${rig.url}games/${gameId}`);
  for (const [revision, name] of moves.entries()) {
    const cell = { row: 15 - name.slice(1), col: name.charCodeAt(0) - "a".charCodeAt(0) };
    await players[revision % 2].ask({ move: { gameId, revision, cell } });
    if (revision !== 19) continue;
    await players[1].ask({ say: { gameId, text: "Your move. Take your time!" } });
    await sees(ann, "Take your time");
    await shoot();
  }

  await players[1].ask({ makeOffer: { gameId, kind: "OFFER_KIND_REMATCH" } });
  await press(ann, "Menu");
  await ann.getByLabel("Language").selectOption("ja");
  await ann.locator("html[lang=ja] .offer").waitFor();
  await shoot();

  const desk = await rig.visitor(`${rig.url}games/${gameId}`);
  await press(desk, "Review");
  await sees(desk, "Higher is better");
  await desk.screenshot({ path: pathOf("page") });

  await desk.goto("about:blank");
  await desk.setViewportSize({ width: 3 * 390 + 64, height: 720 + 32 });
  const images = shots.map((shot) => `<img src="data:image/png;base64,${shot}">`).join("");
  await desk.setContent(
    `<body style="display:flex;gap:16px;margin:16px;background:#888">${images}`,
  );
  await desk.screenshot({ path: pathOf("phone") });
});
