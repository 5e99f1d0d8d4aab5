// A name outlasts everything that scripts have stored, wherever the page is served.
import assert from "node:assert/strict";

import { startNginx } from "./https.js";
import { becomes, press, scenario, sees, tab } from "./rig.js";
import { isCalled, password, setPassword, signIn } from "./signing.js";

const storedBy = (page) => page.evaluate(() => JSON.stringify({ ...localStorage }));

async function takeName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await Promise.all([page.waitForResponse(/session\?/), press(page, "Take this name")]);
  await sees(page, `You play as ${name}`);
}

/** As Safari does after a week. */
async function survivesWipe(page, name) {
  await page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
  await Promise.all([page.waitForResponse(/session\?/), page.reload()]);
  await sees(page, `You play as ${name}`);
}

/** Returns the address of its page. */
function serveAnother(rig, ...options) {
  const places = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const server = rig.start("inarow-server", ...places, "--data", `${rig.folder}/more`, ...options);
  return server.printed(/http on (\S+)\n/);
}

scenario("the token leaves storage, and the name outlasts a wipe of it", async (rig) => {
  await rig.serve();
  const page = await rig.visitor(`${rig.url}account`);
  await takeName(page, "zoë");
  await page.waitForFunction(() => JSON.parse(localStorage["inarow:/:identity"]).inCookie);
  const [cookie] = await page.context().cookies();
  assert.deepEqual([cookie.httpOnly, cookie.sameSite], [true, "Strict"]);
  const token = decodeURIComponent(cookie.value).split(" ")[1];
  await page.reload();
  await page.getByLabel("A new name").fill("ann");
  assert.ok(!(await storedBy(page)).includes(token));
  await press(page, "Change it");
  await isCalled(page, "ann");

  await page.context().addCookies([{ ...cookie, expires: Date.now() / 1000 + 3600 }]);
  await survivesWipe(page, "ann");
  const [renewed] = await page.context().cookies();
  assert.ok(renewed.expires >= cookie.expires - 1);

  await page.context().clearCookies();
  await page.reload();
  await sees(page, "Its cookies may have been cleared");
});

scenario("a browser that takes no cookie keeps its token", async (rig) => {
  await rig.serve();
  const page = await rig.visitor(`${rig.url}account`);
  await page.route(/session\?/, (route) => route.fulfill());
  await takeName(page, "ann");
  for (let visit = 0; visit < 2; ++visit) {
    await page.reload();
    await sees(page, "You play as ann");
  }
  await becomes(() => page.context().cookies(), []);
});

scenario("two servers on one host's ports keep their own names, and no password", async (rig) => {
  await rig.serve();
  const [here, there] = [rig.http, await serveAnother(rig)].map(
    (address) => `http://${address.replace("127.0.0.1", "games.test")}/account`,
  );
  const one = await rig.visitor(here);
  await takeName(one, "ann");
  const two = await tab(one.context(), there);
  await takeName(two, "bo");
  await survivesWipe(one, "ann");
  await survivesWipe(two, "bo");
  await sees(one, "Add a second device");
  await sees(one, "this connection is not encrypted");
  assert.equal(await one.getByLabel("password").count(), 0);
});

scenario("two servers behind one nginx keep their own names over HTTPS", async (rig) => {
  await rig.serve("--proxy", "127.0.0.1");
  const course = await serveAnother(rig, "--proxy", "127.0.0.1");
  const site = await startNginx(rig, { "/": rig.http, "/course/": course });
  const options = { ignoreHTTPSErrors: true };
  const outer = await rig.visitor(`${site}/account`, options);
  await takeName(outer, "ann");
  const inner = await tab(outer.context(), `${site}/course/account`);
  await takeName(inner, "bo");
  await survivesWipe(outer, "ann");
  await survivesWipe(inner, "bo");
  const cookies = await outer.context().cookies();
  assert.deepEqual(cookies.map(({ path, secure }) => [path, secure]).sort(), [
    ["/", true],
    ["/course", true],
  ]);

  await setPassword(inner);
  await press(inner, "Sign out");
  await press(inner, "Yes, sign out");
  await sees(inner, "Start a game and you are given a name");
  await survivesWipe(outer, "ann");
  await signIn(inner, "bo", password);
  await isCalled(inner, "bo");
});
