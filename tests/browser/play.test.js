import assert from "node:assert/strict";

import {
  alternate,
  audit,
  becomes,
  cell,
  choose,
  inviteTo,
  move,
  openPane,
  phone,
  press,
  scenario,
  sees,
  select,
  tab,
} from "./rig.js";

scenario("inarow web: a game with the house, a hint, a review and a rematch", async (rig) => {
  const web = rig.start("inarow", "web", "--listen", "127.0.0.1:0", "--no-open");
  const page = await rig.visitor(`http://${await web.printed(/http on (\S+)\n/)}/`);
  await choose(page, "Tic-tac-toe");
  await select(page, "First move", "Theirs");
  await select(page, "Other levels", "Max");
  await press(page, "Play Max");
  await sees(page, "Your turn");
  await becomes(() => page.title(), /Your turn/);
  await press(page, "Hint");
  await page.locator("[role=gridcell][aria-label$=recommended]").waitFor();
  await audit(page, "hint");
  for (
    const over = page.locator(".status.over");
    !(await over.isVisible());
    await page.locator(".playable, .status.over").waitFor()
  ) {
    await page.locator("[role=gridcell][aria-label*=free]").first().click();
  }
  await press(page, "Review");
  await sees(page, "Every verdict is proved.");
  await page.keyboard.press("Home");
  await becomes(() => page.locator("[role=gridcell][aria-label*=free]").count(), 9);
  await press(page, "Rematch");
  await sees(page, "You play X.");
});

scenario("two browsers meet by a link, talk, take back, and finish", async (rig) => {
  await rig.serve("--house");
  const [ann, friend] = [await rig.named("ann"), await rig.visitor(rig.url, phone)];
  await select(ann, "First move", "Mine");
  await press(ann, "Make a link");
  const link = await ann.getByLabel("The invitation’s link", { exact: true }).inputValue();
  await audit(ann, "invitation");
  await fetch(link);
  await friend.goto(link);
  await sees(friend, "invites you to play");
  await audit(friend, "phone-invited");
  await ann.reload();
  await sees(ann, "Waiting for your friend");
  await press(friend, "Accept and play");

  await alternate([ann, friend], ["column 4", "column 4", "column 1"]);
  await press(ann, "Take back");
  await press(friend, "Accept the takeback");
  await cell(ann, "column 1, row 1, free").waitFor();
  await openPane(friend, "Chat");
  await friend.getByLabel("A message").fill("<b>שלום</b> & good luck");
  await press(friend, "Send");
  await sees(ann, "<b>שלום</b> & good luck");
  await alternate([ann, friend], ["column 3", "column 3", "column 5", "column 2", "column 6"]);
  await sees(ann, "You win!");
  await becomes(() => friend.locator("[aria-label*='winning line']").count(), 4);
  await audit(friend, "phone-connect4");
  await press(ann, "Review");
  await press(ann, "Next mistake");
  await audit(ann, "review");

  await friend.reload();
  await sees(friend, "4 in a row.");
  await press(ann, "Rematch");
  await press(friend, "Accept the rematch");
  await sees(friend, "You play Red.");

  const late = await rig.visitor(link);
  await sees(late, "This link has been used");
  await late.goto(link.slice(0, -1));
  await sees(late, "This link is mistyped");
  await audit(late, "mistyped");
});

scenario("a browser plays the terminal, by keyboard alone", async (rig) => {
  const host = rig.start("inarow", "host", "--listen", "127.0.0.1:0", "--name", "ann", "--json");
  const page = await rig.visitor(await host.printed(/"link":"([^"]+)"/));
  await page.getByRole("button", { name: "Accept and play" }).press("Enter");
  host.type("a3\na2\nc3");
  await sees(page, "Your turn");
  await page.locator("[role=gridcell][tabindex='0']").focus();
  for (const keys of [["Enter"], ["ArrowLeft", "ArrowDown", "Space"]]) {
    await page.locator(".playable").waitFor();
    for (const key of keys) await page.keyboard.press(key);
  }
  await cell(page, "c3, X, move 5").waitFor();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  host.type("b3");
  await host.printed(/"result":"A"/);
  await sees(page, "3 in a row.");
  await press(page, "Review");
  await sees(page, /computer is not on this server|No connection|server is stopping/);
});

scenario("a finger aims first, and Renju's fouls are marked and refused", async (rig) => {
  await rig.serve();
  const [ann, bo] = [await rig.visitor(), await rig.visitor(rig.url, phone)];
  await sees(ann, "The computer is not on this server");
  await choose(ann, "Renju");
  await select(ann, "Clock", "10+5");
  await inviteTo(ann, bo);
  for (const [black, white] of [
    ["f8", "e9"],
    ["g8", "j5"],
    ["h7", "j9"],
    ["h6", "f5"],
  ]) {
    await move(ann, black);
    await bo.locator(".playable").waitFor();
    await cell(bo, "a1,").tap();
    await cell(bo, `${white},`).tap();
    await cell(bo, `${white}, free`).waitFor();
    if (white === "f5") await audit(bo, "phone-aiming");
    await press(bo, `Play ${white}`);
  }
  await cell(ann, "h8, free, forbidden").waitFor();
  await press(ann, "Numbers");
  await move(ann, "h8");
  await sees(ann, "a double three");
  await audit(ann, "renju");
  await move(ann, "a15");
  await cell(ann, "a15, Black").waitFor();
  await press(ann, "The previous move");
  await cell(ann, "h8, free, forbidden").waitFor();
  await bo.setViewportSize({ width: 740, height: 360 });
  await audit(bo, "phone-sideways");
});

scenario("swap2 says who does what, and the players change colours", async (rig) => {
  await rig.serve();
  const [ann, bo] = [await rig.named("ann"), await rig.named("bo", { colorScheme: "dark" })];
  await choose(ann, "Exact Gomoku");
  await select(ann, "Opening", "Swap2");
  await inviteTo(ann, bo);
  await alternate([ann, ann], ["h8", "h9", "j10"]);
  await sees(bo, "Choose your colour");
  await audit(bo, "dark-swap2");
  await press(bo, "Add two pieces");
  await alternate([bo, bo], ["g7", "k6"]);
  await move(ann, "g9");
  await sees(bo, "You play Black.");
  await becomes(() => ann.locator(".seat.near").textContent(), /White: ann/);
  await move(bo, "i9");
  await cell(ann, "i9, Black, move 7").waitFor();
});

scenario("two tabs and another device share a name, and any of them moves", async (rig) => {
  await rig.serve();
  const [first, rival] = [await rig.visitor(), await rig.visitor()];
  await choose(first, "Tic-tac-toe");
  await inviteTo(first, rival);
  const second = await tab(first.context(), `${rig.url}account`);
  await second.getByLabel("A new name").fill("مريم_الطويلة_جدا_12");
  await press(second, "Change it");
  await first.locator(".me").getByText("مريم").waitFor();
  await press(second, "Add a device");
  const link = await second.getByLabel("Your sign-in link", { exact: true }).inputValue();
  await audit(second, "account");
  const device = await rig.visitor(link, phone);
  await device.getByRole("dialog").getByRole("button", { name: "Sign in" }).click();
  await sees(second, "The link has been used");
  for (const page of [second, device])
    await page.getByRole("link", { name: "Go to the game" }).click();
  await alternate([first, rival], ["a1", "a2"]);
  await alternate([second, rival], ["b1", "b2"]);
  await move(device, "c1");
  for (const page of [first, second, device]) await sees(page, "You win!");
  await audit(device, "phone-tictactoe");
  assert.doesNotMatch(
    rig.server.output,
    new RegExp(new URLSearchParams(new URL(link).hash).get("code")),
  );
});

scenario("a series' score and the actions stay with a player who swaps", async (rig) => {
  await rig.serve();
  const [ann, bo] = [await rig.named("ann"), await rig.named("bo")];
  await choose(ann, "Tic-tac-toe");
  await select(ann, "Opening", "Pie rule");
  await inviteTo(ann, bo);
  await alternate([ann, bo], ["b2", "a1"]);
  await press(bo, "Resign");
  await press(bo, "Yes, resign");
  await press(bo, "Rematch");
  await press(ann, "Accept the rematch");
  await sees(bo, "Place a piece for X");
  await move(bo, "b2");
  await sees(ann, "To play on as O, tap the board.");
  const wins = () => ann.locator(".seat .wins").allTextContents();
  await becomes(() => wins(), ["0", "1"]);
  await press(ann, "Take X");
  await sees(bo, /ann. takes X\./);
  await ann.locator(".seat.near").getByText("X:").waitFor();
  await becomes(() => wins(), ["0", "1"]);
  await press(ann, "Take back");
  await sees(bo, "asks for a takeback");
});

scenario(
  "an opening rule without a title goes by its name, and a swap's hint marks no cell",
  async (rig) => {
    await rig.serve("--house");
    const page = await rig.visitor("about:blank");
    await page.route("**/main.js*", async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: (await response.text()).replace("pie:[", "gone:["),
      });
    });
    await page.goto(rig.url);
    await select(page, "Opening", "pie");
    await press(page, "Make a link");
    await sees(page, "Connect Four, pie · no clock");
    // The middle column wins Connect Four, so whoever may take that disc over should.
    const settings = { ruleset: { width: 7, height: 6, k: 4, gravity: true, pie: true } };
    const player = await rig.client(page);
    await player.want("seek", {
      settings: { ...settings, start: [{ row: 5, col: 3 }] },
      opponent: "computer-easy",
      side: "SIDE_B",
    });
    await page.goto(`${rig.url}games/${(await player.event("game")).id}`);
    await press(page, "Hint");
    await sees(page, "Swap colours. That takes Red");
    assert.equal(await page.locator("[aria-label$=recommended]").count(), 0);
  },
);
