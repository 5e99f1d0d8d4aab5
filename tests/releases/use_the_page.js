// use_the_page.js URL: does on that page what leaves something in a browser, and prints its
// localStorage. make_fixtures.py calls it, and tests/browser/release.test.js loads the result.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

const { chromium } = createRequire(new URL("../browser/", import.meta.url))("playwright-core");

const url = process.argv[2];
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--no-proxy-server"],
});
const page = await browser.newPage();
// A cookie is named after the server's port, and could not be used again. Without one, the page
// keeps its token in localStorage.
await page.route(/\/session\?/, (route) => route.fulfill());
const press = (name) => page.getByRole("button", { name }).first().click();
const sees = (text) => page.getByText(text).first().waitFor();

await page.goto(`${url}/account`);
await page.getByLabel("Your name").fill("wendy");
await press("Take this name");
await sees("You play as");
await press("Dark theme");

await page.goto(url);
await page.locator(".tiles").getByText("Gomoku", { exact: true }).click();

await page.goto(`${url}/puzzles`);
await sees("Puzzle 1 of");
await press("Skip");
await sees("Puzzle 2 of");

await page.goto(`${url}/learn`);
await sees("Drill 1 of");
await press("Skip");
await sees("Drill 2 of");

const { origins } = await page.context().storageState();
console.log(JSON.stringify(origins[0].localStorage, null, 2));
await browser.close();
