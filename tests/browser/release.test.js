// A browser that was last here under an earlier release. tests/releases has what that one stored.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { becomes, scenario, sees } from "./rig.js";

const release = fileURLToPath(new URL("../releases/fixtures/0.1.0-0ebb3af/", import.meta.url));

scenario("a browser keeps its name, choices and progress from 0.1.0", async (rig) => {
  execFileSync("tar", ["-xf", `${release}files.tar.xz`, "-C", rig.folder, "data"]);
  await rig.serve("--house");
  const localStorage = JSON.parse(readFileSync(`${release}browser.json`, "utf8"));
  const origins = [{ origin: new URL(rig.url).origin, localStorage }];
  const page = await rig.visitor(rig.url, { storageState: { cookies: [], origins } });

  await page.locator("html[data-theme=dark]").waitFor();
  await becomes(() => page.getByRole("radio", { name: "Gomoku", exact: true }).isChecked(), true);
  await page.goto(`${rig.url}puzzles`);
  await sees(page, "Gomoku. You have solved");
  await sees(page, "Puzzle 2 of");
  await page.goto(`${rig.url}learn`);
  await sees(page, "Drill 2 of");

  await page.goto(`${rig.url}account`);
  await sees(page, "You play as wendy");

  // By now the name rests on the cookie.
  await page.evaluate(() => window.localStorage.clear());
  await page.reload();
  await sees(page, "You play as wendy");

  const admin = rig.start("inarow-server", "admin", "--data", `${rig.folder}/data`, "players");
  await admin.printed(/\nwendy .* 127\.0\.0\.1 /);
});
