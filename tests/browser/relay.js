// A network between a page and the server, which can be slow, or dead without closing anything.
import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startRelay(rig) {
  const [host, port] = rig.http.split(":");
  const sockets = new Set();
  /** What the connections that were made during a cut have to pass on, once it is over. */
  let held;
  let deaths = 0;
  const relay = {
    /** Each way. */
    lagMs: 0,
    /** While set, the page is heard, but hears nothing. */
    isOneWay: false,
    webSockets: 0,
    /** The present connections never carry anything again. */
    cut() {
      ++deaths;
      held = [];
    },
    mend() {
      for (const pass of held.splice(0)) pass();
      held = undefined;
    },
  };
  const server = createServer((page) => {
    const born = deaths;
    const far = connect(port, host);
    page.on("data", (bytes) => (relay.webSockets += /^upgrade: websocket/im.test(bytes)));
    for (const [from, to] of [
      [page, far],
      [far, page],
    ]) {
      let queue = Promise.resolve();
      const carry = (pass) => {
        if (born !== deaths || (relay.isOneWay && to === page)) return;
        if (held) return void held.push(pass);
        const due = new Promise((done) => setTimeout(done, relay.lagMs));
        queue = queue.then(() => due).then(pass);
      };
      sockets.add(from);
      from.on("data", (bytes) => carry(() => to.write(bytes)));
      from.on("close", () => carry(() => to.end()));
      from.on("error", () => {});
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  rig.running.push({
    kill() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  });
  return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}/` });
}
