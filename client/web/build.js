// build.js PROTOC OUT: makes the protocol's types, and then the page's files in the folder OUT.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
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
const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["src/main.tsx"],
  outdir: "out",
  write: false,
  metafile: true,
  bundle: true,
  splitting: true,
  chunkNames: "[name]",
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
const built = (name) => outputFiles.find(({ path }) => basename(path) === name).text;
// more.ts imports main.tsx, so esbuild puts all of a first load into the chunk that they share.
const files = {
  "main.js": built("chunk.js"),
  "more.js": built("more.js"),
  "main.css": built("main.css"),
};
for (const name of ["icon.svg", "icon.png", "maskable.png", "manifest.json", "worker.js"])
  files[name] = readFileSync(join(here, "src", name));

const { inputs } = metafile.outputs["out/more.js"];
const isLater = [...messages.values()].map(({ files }) =>
  [...files].every((file) => `src/${file}` in inputs),
);
for (const language of languages) {
  const all = compiled(language, messages);
  const part = (later) => JSON.stringify(all.map((each, at) => (isLater[at] === later ? each : 0)));
  files[`${language}.json`] = part(false);
  files[`more.${language}.json`] = part(true);
}

// A file's link changes with it, so a browser can keep it for good.
const hash = createHash("sha256");
for (const bytes of Object.values(files)) hash.update(bytes);
const version = hash.digest("hex").slice(0, 12);
files["main.js"] = files["main.js"].replaceAll('"./more.js"', `"./more.js?v=${version}"`);
files["more.js"] = files["more.js"].replaceAll('"./chunk.js"', `"./main.js?v=${version}"`);
for (const [name, bytes] of Object.entries(files)) {
  writeFileSync(join(out, name), bytes);
  writeFileSync(join(out, `${name}.gz`), gzipSync(bytes, { level: 9 }));
}
writeFileSync(join(out, "version"), version);
const index = readFileSync(join(here, "src/index.html"), "utf8");
writeFileSync(join(out, "index.html"), index.replaceAll("VERSION", version));
