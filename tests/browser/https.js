// A certificate, and nginx in front of the servers.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

export async function makeCertificate(rig) {
  const [cert, key] = [join(rig.folder, "cert.pem"), join(rig.folder, "key.pem")];
  await rig.start(
    "openssl",
    "req",
    "-x509",
    "-newkey",
    "ec",
    "-pkeyopt",
    "ec_paramgen_curve:P-256",
    "-nodes",
    "-days",
    "1",
    "-subj",
    "/CN=localhost",
    "-addext",
    "subjectAltName=DNS:localhost",
    "-keyout",
    key,
    "-out",
    cert,
  ).ended;
  process.env.SSL_CERT_FILE = cert;
  return [cert, key];
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Serves each address over HTTPS under its path, as docs/host/web-page.md has it. */
export async function startNginx(rig, addresses) {
  const port = await freePort();
  const file = (name) => join(rig.folder, name);
  const [cert, key] = await makeCertificate(rig);
  const locations = Object.entries(addresses).map(
    ([path, address]) => `location ${path} {
      proxy_pass http://${address}/;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    }`,
  );
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    file("nginx.conf"),
    `daemon off; master_process off; pid ${file("pid")}; error_log stderr notice; events {}
    user ${process.getuid() === 0 ? "root" : "nobody"};
    http {
      access_log off;
      ${folders.map((name) => `${name}_temp_path ${file(name)};`).join(" ")}
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_certificate ${cert};
        ssl_certificate_key ${key};
        ${locations.join("\n")}
      }
    }`,
  );
  await rig.start("/usr/sbin/nginx", "-e", "stderr", "-c", file("nginx.conf")).printed(/getrlimit/);
  return `https://localhost:${port}`;
}
