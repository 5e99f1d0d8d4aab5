import assert from "node:assert/strict";

import { makeCertificate, startNginx } from "./https.js";
import {
  alternate,
  audit,
  becomes,
  cell,
  choose,
  inviteTo,
  move,
  press,
  scenario,
  sees,
  select,
} from "./rig.js";

/** The seconds on X's and O's clocks, which the page shows before and after asking the server. */
async function readClocks(page, url) {
  const shown = async () =>
    (await page.locator(".seat.near .clock, .seat.far .clock").allTextContents())
      .reverse()
      .map((text) => 60 * text.split(":")[0] + Number(text.split(":")[1]));
  const before = await shown();
  const { aMs, bMs } = await page.evaluate(
    ([socketUrl, gameId]) =>
      new Promise((resolve) => {
        const socket = new WebSocket(socketUrl);
        socket.onopen = () =>
          [{ hello: { protocolVersion: 1 } }, { watch: { gameId } }].forEach((each) =>
            socket.send(JSON.stringify(each)),
          );
        socket.onmessage = ({ data }) => {
          const { game } = JSON.parse(data);
          if (!game) return;
          socket.close();
          resolve(game.timing);
        };
      }),
    [`${url.replace("http", "ws")}ws`, page.url().split("/").pop()],
  );
  return { before, aMs, bMs, after: await shown() };
}

function agree({ before, aMs, bMs, after }) {
  for (const [side, ms] of [aMs, bMs].entries()) {
    assert.ok(
      before[side] + 2 > ms / 1000 && ms / 1000 > after[side] - 1,
      `the server has ${ms} ms, the page ${before} and ${after}`,
    );
  }
}

const expectClocksOfTheServer = (page, url) => becomes(() => readClocks(page, url), agree);

/** Waits until the running clock has lost some seconds. */
async function letTimePass(page) {
  const clock = page.locator(".clock.running");
  for (let second = 0; second < 3; ++second)
    await clock.filter({ hasNotText: await clock.textContent() }).waitFor();
}

scenario(
  "a reload, Back, a takeback and a killed server all return to the game with its clocks",
  async (rig) => {
    await rig.serve("--max-grace", "5m");
    const [ann, bo] = [await rig.visitor(), await rig.visitor()];
    await choose(ann, "Gomoku");
    await select(ann, "Clock", "3+2");
    await inviteTo(ann, bo);
    await alternate([ann, bo], ["h8", "h9", "i8", "i9"]);
    await letTimePass(ann);
    await ann.reload();
    await sees(ann, "Your turn");
    await expectClocksOfTheServer(ann, rig.url);

    await ann.getByRole("link", { name: "Players" }).click();
    await sees(ann, "It is your turn against");
    await ann.goBack();
    await press(bo, "Take back");
    await press(ann, "Accept the takeback");
    await sees(bo, "Your turn");
    await cell(ann, "i9, free").waitFor();
    await expectClocksOfTheServer(ann, rig.url);

    await letTimePass(ann);
    await rig.server.kill();
    await sees(ann, "Reconnecting");
    await audit(ann, "outage");
    await rig.serve();
    await ann.locator(".clock.running").waitFor();
    await expectClocksOfTheServer(ann, rig.url);

    await rig.server.kill();
    await sees(bo, "Reconnecting");
    await move(bo, "a1");
    await rig.serve();
    await ann.locator("[aria-label^='a1, White']").waitFor();
    await expectClocksOfTheServer(ann, rig.url);
  },
);

scenario("a seek outlives a reload and a restart", async (rig) => {
  await rig.serve();
  const ann = await rig.visitor();
  await press(ann, "5+3");
  await sees(ann, "Waiting for an opponent");
  await ann.reload();
  await rig.server.kill();
  await rig.serve();
  rig.start(
    "inarow-bot",
    "play",
    rig.address,
    "--name",
    "toe",
    "--game",
    "connect4",
    "--level",
    "easy",
  );
  await sees(ann, "Your turn");
});

/** The terminal takes the page's link, and loses. */
async function playTheTerminal(rig, url) {
  const page = await rig.visitor(url, { ignoreHTTPSErrors: true });
  await choose(page, "Tic-tac-toe");
  await select(page, "First move", "Mine");
  await press(page, "Make a link");
  const link = await page.getByLabel("The invitation’s link", { exact: true }).inputValue();
  assert.ok(link.startsWith(`${url}join/`), link);
  rig.start("inarow", "join", link, "--name", "bo", "--json").type("a2\nb2");
  await move(page, "a1");
  await page.reload();
  await alternate([page, page], ["b1", "c1"]);
  await sees(page, "You win!");
  await page.getByRole("link", { name: "Leaders" }).click();
  await sees(page, "No public game has finished yet.");
}

scenario("it speaks HTTPS itself", async (rig) => {
  const [cert, key] = await makeCertificate(rig);
  rig.http = "https://127.0.0.1:0";
  await rig.serve("--cert", cert, "--key-file", key);
  await playTheTerminal(rig, `https://localhost:${rig.http.split(":")[1]}/`);
});

scenario("it works behind nginx, with HTTPS and under a path", async (rig) => {
  await rig.serve("--proxy", "127.0.0.1");
  const site = await startNginx(rig, { "/course/": rig.http });
  await playTheTerminal(rig, `${site}/course/`);
});
