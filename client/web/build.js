// build.js PROTOC OUT: makes the protocol's types, and then the page's files in the folder OUT.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { compiled, findMessages, languages, numbered } from "./messages.js";

const protoc = process.argv[2];
const out = resolve(process.argv[3]);
const here = dirname(fileURLToPath(import.meta.url));
const protos = join(here, "../../proto");
for (const folder of [out, join(here, "generated")]) mkdirSync(folder, { recursive: true });

execFileSync(protoc, [
  `--proto_path=${protos}`,
  `--plugin=${join(here, "node_modules/.bin/protoc-gen-es")}`,
  `--es_out=target=ts:${join(here, "generated")}`,
  ...readdirSync(join(protos, "inarow/v1")).map((name) => `inarow/v1/${name}`),
]);

const messages = findMessages();
await build({
  absWorkingDir: here,
  entryPoints: ["src/main.tsx"],
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome108", "firefox121", "safari15.4"],
  define: { LANGUAGES: JSON.stringify(languages) },
  // The messages come parsed.
  alias: {
    "@formatjs/icu-messageformat-parser": "@formatjs/icu-messageformat-parser/no-parser.js",
  },
  plugins: [
    {
      name: "messages",
      setup: ({ onLoad }) =>
        onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
          contents: numbered(readFileSync(path, "utf8"), messages),
          loader: "default",
        })),
    },
  ],
});
const copied = ["icon.svg", "icon.png", "maskable.png", "manifest.json", "worker.js"];
for (const name of copied) writeFileSync(join(out, name), readFileSync(join(here, "src", name)));
for (const language of languages)
  writeFileSync(join(out, `${language}.json`), JSON.stringify(compiled(language, messages)));

const hash = createHash("sha256");
for (const name of ["main.js", "main.css", ...copied, ...languages.map((l) => `${l}.json`)]) {
  const bytes = readFileSync(join(out, name));
  hash.update(bytes);
  writeFileSync(join(out, `${name}.gz`), gzipSync(bytes, { level: 9 }));
}
// A file's link changes with it, so a browser can keep it for good.
const version = hash.digest("hex").slice(0, 12);
writeFileSync(join(out, "version"), version);
const index = readFileSync(join(here, "src/index.html"), "utf8");
writeFileSync(join(out, "index.html"), index.replaceAll("VERSION", version));
