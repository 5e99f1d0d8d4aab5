import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { alternate, choose, inviteTo, scenario, sees } from "./rig.js";

const source = fileURLToPath(new URL("../..", import.meta.url));

scenario("behind the manual's HAProxy, a game goes on at the standby", async (rig) => {
  // Held on 127.0.0.1, and so free on the addresses of tests/e2e/listening_host.hpp.
  const held = [0, 1, 2].map(() => createServer().listen(0, "127.0.0.1").unref());
  await Promise.all(held.map((each) => once(each, "listening")));
  const [games, page, metrics] = held.map((each) => each.address().port);

  const folder = mkdtempSync(join(tmpdir(), "inarow-"));
  const database = rig.start(join(source, "scripts/lib/postgres"), "serve", folder, "-F");
  try {
    await database.printed(/ready to accept connections/);
    const serve = (host) =>
      rig.start(
        "inarow-server",
        ...["--database", `postgresql://tester@/postgres?host=${folder}`, "--lease", "2s"],
        ...["--listen", `${host}:${games}`, "--http", `${host}:${page}`],
        ...["--metrics", `${host}:${metrics}`, "--proxy-protocol", "127.0.0.1"],
      );
    const one = serve("127.0.2.1");
    await one.printed(/listening on/);
    const two = serve("127.0.2.2");
    await two.printed(/http on/);

    const configuration = join(rig.folder, "haproxy.cfg");
    const example = readFileSync(join(source, "docs/host/haproxy.cfg"), "utf8")
      .replaceAll("10.0.0.1", "127.0.2.1")
      .replaceAll("10.0.0.2", "127.0.2.2")
      .replaceAll("203.0.113.1", "127.0.2.3")
      .replace(
        /\b(7878|7880|7881)\b/g,
        (port) => ({ 7878: games, 7880: page, 7881: metrics })[port],
      );
    writeFileSync(configuration, example);
    const haproxy = execFileSync("sh", ["-c", "PATH=$PATH:/usr/sbin command -v haproxy"]);
    await rig.start(`${haproxy}`.trim(), "-db", "-f", configuration).printed(/page\/two is DOWN/);

    rig.url = `http://127.0.2.3:${page}/`;
    const [ann, bo] = [await rig.visitor(), await rig.visitor()];
    await choose(ann, "Gomoku");
    await inviteTo(ann, bo);
    await alternate([ann, bo], ["h8", "a1", "i8", "a2"]);
    one.child.kill("SIGSTOP");
    await two.printed(/listening on/);
    await alternate([ann, bo], ["j8", "a3", "k8", "a4", "l8"]);
    await sees(ann, /You w(in|on)/);
  } finally {
    database.child.kill("SIGQUIT");
    await database.ended;
    rmSync(folder, { recursive: true });
  }
});
