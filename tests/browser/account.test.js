// Signing in and out, and what a player can do with their account.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  alternate,
  audit,
  becomes,
  choose,
  follow,
  inviteTo,
  phone,
  press,
  scenario,
  sees,
  signInOf,
  tab,
} from "./rig.js";
import { addDevice, isCalled, openAccount, password, setPassword, signIn } from "./signing.js";

const agree = (page, name) => page.getByRole("dialog").getByRole("button", { name }).click();

async function staysAfterReload(page, name) {
  await isCalled(page, name);
  await page.reload();
  await sees(page, `You play as ${name}`);
}

async function playOneGame(ann, bo) {
  await follow(ann, "Play");
  await choose(ann, "Tic-tac-toe");
  await inviteTo(ann, bo);
  await alternate([ann, bo], ["a1", "a2", "b1", "b2", "c1"]);
  await sees(ann, "You win!");
}

scenario("a mistyped sign-in creates nothing and forgets nothing", async (rig) => {
  await rig.serve();
  const [ann, bo] = [await rig.named("ann"), await rig.named("bo", phone)];
  await setPassword(ann);
  await openAccount(bo);
  const { token } = await signInOf(ann);
  for (const [label, name, secret, refusal] of [
    ["Password", "anne", password, /Nobody here is called .anne/],
    ["Password", "ann", password.trim(), /not the password/],
    ["Token", "anna", token, /Nobody here is called .anna/],
    ["Token", "ann", "not the token that she has", /not its token/],
  ]) {
    if (label === "Token") await press(bo, "Use a token");
    await signIn(bo, name, secret, label);
    await sees(bo, "you lose it for good");
    await audit(bo, "phone-leaving");
    await agree(bo, "Forget it and go on");
    await sees(bo, refusal);
    await staysAfterReload(bo, "bo");
  }
  const admin = rig.start("inarow-server", "admin", "--data", `${rig.folder}/data`, "players");
  await admin.ended;
  assert.match(admin.output, /\nann /);
  assert.doesNotMatch(admin.output, /\nann[ea] /);

  await signIn(bo, "ann", password);
  await agree(bo, "Close");
  await isCalled(bo, "bo");
  await signIn(bo, "ann", password);
  await agree(bo, "Forget it and go on");
  await staysAfterReload(bo, "ann");
});

scenario("a link works once, and a device that is signed out is told so", async (rig) => {
  await rig.serve();
  const ann = await rig.named("ann", { ...phone, viewport: { width: 390, height: 720 } });
  const link = await addDevice(ann);
  assert.ok(!link.includes((await signInOf(ann)).token));
  await audit(ann, "phone-add-device");
  const userAgent = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0";
  const device = await rig.visitor(link, { ...phone, userAgent });
  await sees(device, "Go on only if this name is yours");
  await becomes(() => device.url(), `${rig.url}account`);
  await agree(device, "Sign in");
  await staysAfterReload(device, "ann");
  await sees(ann, "The link has been used");
  await sees(device, "You have none");
  assert.equal(await device.getByText("has removed any password").count(), 0);

  const late = await rig.visitor(link, phone);
  await agree(late, "Sign in");
  await sees(late, "can make a link for this one");
  await audit(late, "phone-used-link");
  await agree(late, "Use another way");
  await sees(late, "You are a guest");

  await follow(device, "Play");
  await ann.getByRole("button", { name: "Sign it out" }).dblclick();
  await ann.getByRole("dialog").getByText("Firefox on Android").waitFor();
  await audit(ann, "phone-sign-it-out");
  await agree(ann, "Close");
  await ann.reload();
  await ann
    .locator(".devices li", { hasText: /Firefox on Android.*Added .*\d.*In use now/ })
    .getByRole("button")
    .click();
  await agree(ann, "Yes, sign out");
  await sees(device, /You are a guest. This device has been signed out of .ann/);
  await device.reload();
  await press(device, "Make a link");
  await sees(device, "You need a name here");
  await audit(device, "phone-signed-out");
  await device.getByLabel("Your name").fill("bo");
  await press(device, "Take this name");
  await sees(device, /will forget its sign-in for .ann/);
  await press(device, "Forget it and go on");
  await sees(device, "Send this link");
  await isCalled(device, "bo");
});

scenario("a link with a token, from an earlier version, still signs in", async (rig) => {
  await rig.serve();
  const ann = await rig.named("ann");
  await setPassword(ann);
  const { token } = await signInOf(ann);
  const device = await rig.visitor(`${rig.url}account#name=ann&token=${token}`);
  await agree(device, "Sign in");
  await staysAfterReload(device, "ann");
  // The two share that token, and only one of them leaves.
  await press(device, "Sign out");
  await agree(device, "Yes, sign out");
  await sees(device, "You are a guest");
  await staysAfterReload(ann, "ann");
});

scenario("tabs follow each other, and a new password can sign other devices out", async (rig) => {
  await rig.serve();
  const ann = await rig.named("ann");
  await setPassword(ann);
  const first = await rig.visitor(`${rig.url}account`);
  const second = await tab(first.context(), `${rig.url}account`);
  await sees(second, "You are a guest");
  await signIn(first, "ann", password);
  await isCalled(second, "ann");
  await press(second, "Sign out");
  await sees(second, "Your password signs it in again");
  await agree(second, "Yes, sign out");
  for (const page of [first, second]) await sees(page, "Start a game and you are given a name");
  await becomes(() => first.context().cookies(), []);
  await ann.reload();
  await sees(ann, "this device");
  await becomes(() => ann.locator(".devices li").count(), 1);

  await signIn(second, "ann", password);
  await isCalled(first, "ann");
  // Signing in again replaces the browser's device.
  const listed = await first.locator(".devices").elementHandle();
  await signIn(second, "ann", password);
  await listed.waitForElementState("hidden");
  for (const page of [first, second]) await sees(page, "this device");
  await ann.reload();
  await sees(ann, "this device");
  await becomes(() => ann.locator(".devices li").count(), 2);
  await ann.getByLabel("Old password").fill("a wrong one");
  await ann.getByLabel("New password").fill("something else");
  await ann.getByLabel("Sign my other devices out").check();
  await press(ann, "Change the password");
  await sees(ann, "not the password");
  await ann.getByLabel("Old password").fill(password);
  await press(ann, "Change the password");
  for (const page of [first, second]) await sees(page, "This device has been signed out");
  await signIn(first, "ann", "something else");
  await isCalled(second, "ann");
});

scenario("a password is suggested once, and data can be saved and then deleted", async (rig) => {
  await rig.serve();
  const [ann, bo] = [await rig.named("ann", phone), await rig.named("bo")];
  for (let game = 0; game < 3; ++game) {
    assert.equal(await ann.getByText("Set a password").count(), 0);
    await playOneGame(ann, bo);
  }
  await follow(ann, "Play");
  await ann.locator(".slot").getByText("Set a password").waitFor();
  await press(ann, "Inbox");
  await sees(ann, "A password keeps your name");
  await audit(ann, "phone-suggestion");
  await ann.getByRole("dialog").getByRole("link", { name: "Your account" }).click();
  await sees(ann, "Who can reach you");
  await audit(ann, "phone-account");
  await follow(ann, "Play");
  const device = await rig.visitor(await addDevice(ann));
  await agree(device, "Sign in");
  await sees(ann, "The link has been used");
  await follow(ann, "Play");
  await ann.locator(".chips").getByText("bo").waitFor();
  await becomes(() => ann.getByText("Set a password").count(), 0);

  await openAccount(ann);
  const [file] = await Promise.all([ann.waitForEvent("download"), press(ann, "Download it")]);
  const { account, profile, games } = JSON.parse(readFileSync(await file.path(), "utf8"));
  assert.deepEqual([account.name, account.devices.length, profile.player.name], ["ann", 2, "ann"]);
  assert.deepEqual(
    games.map(({ moves }) => moves.length),
    [5, 5, 5],
  );

  await press(ann, "Delete my account");
  await ann.getByLabel("Type your name").fill("bo");
  await agree(ann, "Delete it for good");
  await sees(ann, "That is not your name");
  await audit(ann, "phone-delete");
  await ann.getByLabel("Type your name").fill("ann");
  await agree(ann, "Delete it for good");
  await sees(ann, "Your account has been deleted");
  await sees(ann, "Start a game and you are given a name");
  await sees(device, /The account .ann. has been deleted/);
  await press(device, "Stay a guest");
  await agree(device, "Yes, sign out");
  await sees(device, "Start a game and you are given a name");
});

scenario("the operator's link replaces a lost phone and password, and says so", async (rig) => {
  await rig.serve();
  const lost = await rig.named("ann");
  await setPassword(lost);
  const recover = async (page) => {
    const admin = rig.start(
      "inarow-server",
      "admin",
      "--data",
      `${rig.folder}/data`,
      "link",
      "ann",
    );
    await page.goto(`${rig.url}account#name=ann&code=${await admin.printed(/code[= ](\w+)\s/)}`);
  };
  const ann = await rig.visitor(rig.url, { ...phone, viewport: { width: 320, height: 568 } });
  await recover(ann);
  await agree(ann, "Sign in");
  const advice = /has removed any password.* Set a new one below.* If you have lost a device/;
  await sees(ann, advice);
  await ann.reload();
  await sees(ann, advice);
  await audit(ann, "phone-recovered");
  await ann.getByLabel("Sign my other devices out").check();
  await setPassword(ann);
  await sees(lost, "This device has been signed out");
  await becomes(() => ann.getByText("has removed any password").count(), 0);

  await recover(ann);
  await sees(ann, "has that name already");
  await agree(ann, "Sign in");
  await sees(ann, /has removed any password.* Set a new one below.\s*$/);
  await becomes(() => ann.locator(".devices li").count(), 1);
});

scenario("a name that is taken as the page closes is not lost", async (rig) => {
  await rig.serve();
  const page = await rig.visitor("about:blank");
  let isDeaf = false;
  let resolve;
  const answered = new Promise((done) => (resolve = done));
  await page.routeWebSocket(/ws\?/, (socket) =>
    socket.connectToServer().onMessage((bytes) => {
      if (!isDeaf) socket.send(bytes);
      else if (bytes.includes("annabel")) resolve();
    }),
  );
  await page.goto(`${rig.url}account`);
  await page.getByLabel("Your name").fill("annabel");
  isDeaf = true;
  await press(page, "Take this name");
  await answered;
  await page.close();
  await sees(await tab(page.context(), `${rig.url}account`), "You play as annabel");
});
