// Which language the page speaks, and that each of them fits a phone.
import assert from "node:assert/strict";

import { misfits } from "./fit.js";
import { phone, pictures, resize, scenario, startMatch, tictactoe } from "./rig.js";

const languages = ["en", "zh-Hans", "zh-Hant", "ja", "ko", "ru", "vi"];
const sizes = [
  { width: 320, height: 568 },
  { width: 390, height: 720 },
  { width: 740, height: 340 },
];
const small = { ...phone, viewport: sizes[0], deviceScaleFactor: 1 };
const names = ["kind-marten-35", "bold-lark-67", "calm-heron-12"];
const gomoku = { width: 15, height: 15, k: 5 };

const speaks = (page, language) =>
  page.locator(`html[lang=${language}] .me`).waitFor({ state: "attached" });

async function chooseLanguage(page, language) {
  await page.locator(".top > .icon").click();
  await page.locator(".settings select").selectOption(language);
  await speaks(page, language);
}

scenario("the browser's language is the default, and a first load is under 150 KB", async (rig) => {
  await rig.serve();
  let page;
  for (const [locale, language, title] of [
    ["de-DE", "en", "Tic-tac-toe"],
    ["zh-CN", "zh-Hans", "井字棋"],
    ["zh-TW", "zh-Hant", "井字遊戲"],
    ["zh-HK", "zh-Hant", "井字遊戲"],
    ["ja-JP", "ja", "三目並べ"],
    ["ko-KR", "ko", "틱택토"],
    ["vi-VN", "vi", "Cờ caro"],
    ["ru-RU", "ru", "Крестики-нолики"],
  ]) {
    await page?.close();
    page = await rig.visitor(rig.url, { ...small, locale });
    await page.locator(`html[lang=${language}] .tiles`).getByText(title).first().waitFor();
    const sizes = await page.evaluate(() =>
      performance.getEntries().flatMap(({ transferSize }) => transferSize ?? []),
    );
    const bytes = sizes.reduce((sum, size) => sum + size);
    console.log(`A first load in ${language} is ${bytes} bytes.`);
    assert.ok(sizes.length >= 4 && !sizes.includes(0) && bytes < 150_000, `${locale}: ${sizes}`);
  }
  await chooseLanguage(page, "ko");
  await page.goto(`${rig.url}players`);
  await speaks(page, "ko");
});

scenario("the check of a screen finds planted faults", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}learn`, { ...small, locale: "ru-RU" });
  await page.locator(".controls button").first().waitFor();
  assert.deepEqual(await page.evaluate(misfits), []);
  for (const [selector, style, fault] of [
    [".controls button", "flex: none; width: 2rem", /spills out of button/],
    [".status span", "height: 0.5rem; overflow: hidden", /spills out of span/],
    [".status span", "width: 2rem", /is broken in two/],
    [".top", "width: 400px", /the page is 400 px wide/],
    [".top", "translate: 0 8rem", /board.* is covered/],
    [".board", "translate: -8rem", /board.* out of the window/],
  ]) {
    const element = page.locator(selector).first();
    const before = await element.evaluate(({ style }) => style.cssText);
    await element.evaluate(({ style }, added) => (style.cssText += added), style);
    assert.match(`${await page.evaluate(misfits)}`, fault);
    await element.evaluate(({ style }, text) => (style.cssText = text), before);
  }
});

/** Gives the page's player games, offers, a challenge and a tournament, and lists their screens. */
async function prepare(rig, page) {
  const rules = ["gravity", "renju", "yamaguchi"];
  const own = await rig.client(page, rules);
  const [rival, third] = [await rig.client(names[1], rules), await rig.client(names[2], rules)];
  await page.goto("about:blank");
  const invite = async (host, settings) => {
    await host.want("invite", { settings, side: "SIDE_A" });
    for (;;) {
      const { code } = await host.event("seekOpened");
      if (code) return code;
    }
  };
  /** Each move is a row and a column. */
  const play = async (moves, movers = [own, rival]) => {
    const { id: gameId } = await rival.event("game");
    for (const [revision, [row, col]] of moves.entries())
      await movers[revision % movers.length].ask({
        move: { gameId, revision, cell: { row, col } },
      });
    return gameId;
  };
  const clock = { baseMs: 3_000_000, incrementMs: 5000 };
  const start = async (ruleset, ...moves) => {
    await rival.want("accept", { code: await invite(own, { ruleset, clock }) });
    return play(...moves);
  };
  const along = (...cells) => cells.map((cell) => cell.split(",").map(Number));

  const settings = { ruleset: tictactoe, clock, rated: true };
  await own.want("seek", { settings, opponent: rival.name, side: "SIDE_A" });
  await rival.want("accept", { listingId: (await rival.event("challenged")).listingId });
  const rated = await play(along("1,1", "0,1", "0,0", "2,2", "2,0", "1,0", "0,2"));
  const finished = await start(gomoku, along("7,7", "7,8"));
  await rival.ask({ resign: { gameId: finished } });
  const again = await start(gomoku, along("7,7", "7,8"));
  await rival.ask({ resign: { gameId: again } });
  const five = await start(gomoku, along("7,7", "7,8"));
  await rival.ask({ makeOffer: { gameId: five, kind: "OFFER_KIND_DRAW" } });
  const four = await start({ width: 7, height: 6, k: 4, gravity: true }, along("5,3", "5,2"));
  await rival.ask({ makeOffer: { gameId: four, kind: "OFFER_KIND_TAKEBACK" } });
  const begun = await start(gomoku, []);
  const renju = { ...gomoku, renju: true, yamaguchi: true };
  const opening = await start(renju, along("7,7", "6,8", "5,9"), [own]);
  const tournament = await startMatch([rival, third], 5);
  const [sent, received] = [
    await invite(own, { ruleset: gomoku, clock }),
    await invite(third, { ruleset: renju, clock }),
  ];
  await rival.ask({ makeOffer: { gameId: again, kind: "OFFER_KIND_REMATCH" } });
  await third.want("seek", { settings: { ruleset: gomoku, clock }, opponent: own.name });

  const chat = (gameId) => () => rival.ask({ say: { gameId, text: "1-0? 0-1? ½-½!" } });
  const click = (selector) => () => page.locator(selector).first().click();
  const offer = ".offer button, .pane-game > .buttons > *, .glimpse, .clock, .pane-bar button";
  // A line can have dozens of moves, so its list scrolls.
  const ofReview = ".review > .buttons > *, .sequel header button";
  // A name, a path, what shows that it is ready, what must be in full view, and what leads there.
  return [
    ["front", "", ".tiles"],
    ["menu", "", ".settings", "", click(".top > .icon")],
    ["inbox", "", "dialog .bar .primary", "", click(".count")],
    ["gomoku", `games/${five}`, ".glimpse.news", offer, chat(five)],
    ["connect4", `games/${four}`, ".glimpse.news", offer, chat(four)],
    ["chatting", `games/${four}`, ".chat input", ".offer button, .chat input", click(".glimpse")],
    ["rematch", `games/${again}`, ".glimpse.news", offer, chat(again)],
    ["playing", `games/${begun}`, ".glimpse.news", ".columns button", chat(begun)],
    ["opening", `games/${opening}`, ".options", ".options button"],
    ["rules", `games/${opening}`, ".diagrams", "", click(".aside button")],
    ["finished", `games/${finished}`, ".pane-game .primary", ".pane-game > .buttons > *"],
    ["review", `games/${rated}?view=review&move=2`, ".review .slip", ofReview],
    ["puzzle", "puzzles?game=connect4&puzzle=1", ".controls button", ".controls button"],
    ["analysis", "analyse?game=tictactoe&moves=b2-b1", ".lines li", ".controls button"],
    ["together", "together", ".at-device .primary"],
    ["inviting", `join/${sent}`, ".qr"],
    ["invited", `join/${received}`, ".preview"],
    ["leaderboard", "leaderboards/tictactoe", "td"],
    ["player", `players/${rival.name}`, ".outcome"],
    ["account", "account", ".devices li"],
    ["tournament", `tournaments/${tournament}`, "td"],
  ];
}

/** Runs in a page. The Latin words that it shows or speaks, but for commands and languages. */
function latinWords() {
  const copy = document.body.cloneNode(true);
  for (const each of copy.querySelectorAll("code, noscript, .settings option")) each.remove();
  const texts = [...copy.querySelectorAll("*")].flatMap((element) => [
    ...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)),
    ...[...element.childNodes].map(({ data }) => data),
  ]);
  // The device was named in English, before the language was changed.
  const text = `${document.title} ${texts.join(" ")}`.replaceAll("Chrome on Linux", "");
  return text.match(/[a-z]{2,}(-[a-z\d]+)*/gi);
}

const untranslated = [
  ...names,
  "inarow",
  "Swap",
  "RIF",
  "HTTPS",
  "iPhone",
  "QR",
  "SGF",
  "CSV",
  "UTC",
];
const inRussian = {
  front: /1 день на ход.*3 дня на ход.*7 дней на ход/s,
  player: /\d\d? [а-я]{3,4}\.? 20\d\d\sг\., \d\d:\d\d/,
  tournament: /из 5 партий/,
};

scenario("every language fits a phone, and Russian has no English left", async (rig) => {
  const patient = ["--first-move-time", "1h", "--offer-time", "1h", "--rematch-time", "1h"];
  await rig.serve("--house", "--trust", "127.0.0.1/32", ...patient);
  const page = await rig.named(names[0], small);
  for (const size of sizes) {
    await resize(page, size);
    assert.ok((await page.locator(".me bdi").boundingBox()).height < 20, "the name is on one line");
    assert.deepEqual(await page.evaluate(misfits), []);
  }
  const screens = await prepare(rig, page);
  await page.goto(rig.url);
  const faults = [];
  for (const language of languages) {
    if (language !== "en") await chooseLanguage(page, language);
    for (const [name, path, ready, wanted, lead] of screens) {
      await page.evaluate((url) => {
        history.pushState(null, "", url);
        dispatchEvent(new PopStateEvent("popstate"));
        scrollTo(0, 0);
        return new Promise(requestAnimationFrame);
      }, rig.url + path);
      if (path.startsWith("games/")) await page.locator(".board").waitFor();
      await lead?.();
      await page.locator(ready).first().waitFor();
      for (const size of sizes) {
        const where = `${language} ${name} ${size.width}`;
        await resize(page, size);
        for (const fault of await page.evaluate(misfits, wanted)) faults.push(`${where}: ${fault}`);
        if (pictures) await page.screenshot({ path: `${pictures}/${where}.png`, fullPage: !lead });
      }
      if (language === "ru") {
        for (const word of new Set(await page.evaluate(latinWords)))
          if (!untranslated.includes(word)) faults.push(`ru ${name}: “${word}” is not Russian`);
        const text = await page.locator("main").textContent();
        if (inRussian[name]?.test(text) === false) faults.push(`no ${inRussian[name]} in ${text}`);
      }
      await page.keyboard.press("Escape");
    }
  }
  assert.ok(faults.length === 0, faults.join("\n"));
});
