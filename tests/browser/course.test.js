import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";

import { audit, becomes, follow, phone, press, scenario, sees, select } from "./rig.js";

scenario("a match's folder opens at its table, and leads to one entrant's losses", async (rig) => {
  const out = join(rig.folder, "out");
  const match = rig.start(
    "inarow",
    "match",
    "sure=classic",
    "José=random",
    "lost=json:/no/such/bot",
    "--keep-going",
    "--games",
    "10",
    "--seed",
    "1",
    "--clock",
    "1m/move",
    "--json",
    "--out",
    out,
  );
  await once(match.child, "close");
  const losses = Number(await match.printed(/"standing","name":"José".*?"losses":(\d+)/));
  const web = rig.start("inarow", "web", "--match", out, "--no-open");
  const page = await rig.visitor(await web.printed(/The match is at (\S+) /));
  await sees(page, "30 games");
  await follow(page, "José");
  await sees(page, `${losses} lost`);
  await page.locator(".card").nth(19).waitFor();
  await sees(page, "lost by a crash");
  await follow(page, "Show only losses");
  await page.reload();
  await page.locator(".card").first().waitFor();
  await becomes(() => page.locator(".card").count(), losses);
  await audit(page, "entrant");
  await page.locator(".card").first().click();
  await sees(page, /sure.* wins/);
});

scenario("a ladder made on the page shows its bots' ratings, version by version", async (rig) => {
  await rig.serve();
  const teacher = await rig.named("teacher");
  await teacher.goto(`${rig.url}tournaments`);
  await press(teacher, "New tournament");
  await select(teacher, "Format", "Ladder");
  await teacher.getByLabel("Title").fill("Autumn term");
  await press(teacher, "Create it");
  await sees(teacher, "Nobody has entered yet.");
  const link = await teacher
    .getByLabel("The tournament’s link")
    .first()
    .evaluate((field) => field.value ?? field.textContent);
  const play = (name, ...words) =>
    rig.start(
      "inarow-bot",
      "play",
      `${rig.address}/${link.split("/").at(-1)}`,
      "--name",
      name,
      ...words,
    );
  play("steady", "--level", "easy");
  for (const level of ["random", "classic"]) {
    assert.deepEqual(await play("ann", "--level", level, "--games", "20").ended, [0, null]);
  }
  await sees(teacher, "40 games");
  await teacher.getByRole("img", { name: /Ratings by version: \d+, \d+/ }).waitFor();
  await audit(teacher, "ladder");
  const guest = await rig.visitor(teacher.url(), phone);
  await follow(guest, "ann");
  await sees(guest, "level random");
  await audit(guest, "ladder-entrant");
});
