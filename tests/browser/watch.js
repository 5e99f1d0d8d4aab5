// WebKit's driver reports no error of a page, so this proxy adds a script to the page that does.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

/** Runs in the page before its own script. A fault has been heard by the time that it goes on. */
function watch() {
  const report = (fault) => {
    const post = new XMLHttpRequest();
    post.open("POST", "/watch/fault", false);
    post.send(fault);
  };
  addEventListener("error", ({ message, target }) => report(message ?? target.outerHTML), true);
  addEventListener("unhandledrejection", ({ reason }) => report(`${reason}\n${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => report(event.effectiveDirective));
}

/** Serves the rig's page at `url` until the rig ends, and lists its errors in `faults`. */
export async function startWatching(rig) {
  const [host, port] = rig.http.split(":");
  const faults = [];
  const proxy = createServer(async (asked, reply) => {
    const { url: path, method, headers } = asked;
    if (path === "/watch/fault") return reply.end(void faults.push(await text(asked)));
    if (path === "/watch/script")
      return reply.writeHead(200, { "content-type": "text/javascript" }).end(`(${watch})()`);
    const onward = request({ host, port, path, method, headers }, async (answer) => {
      if (!answer.headers["content-type"]?.startsWith("text/html"))
        return answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      const page = await text(answer);
      delete answer.headers["content-length"];
      reply.writeHead(answer.statusCode, answer.headers);
      reply.end(page.replace("<title>", '<script src="/watch/script"></script><title>'));
    });
    asked.pipe(onward.on("error", () => reply.destroy()));
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    const onward = connect(port, host).setNoDelay();
    const lines = Object.entries(headers).map((pair) => `${pair.join(": ")}\r\n`);
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(socket, onward, socket, () => socket.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  rig.running.push({ kill: () => proxy.close().closeAllConnections() });
  return { url: `http://127.0.0.1:${proxy.address().port}/`, faults };
}
