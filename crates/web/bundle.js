// Packs the page into the one file that its argument names. `cargo xtask web` runs this.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** @type {(entry: string, define?: Record<string, string>) => string} */
const bundle = (entry, define = {}) =>
  buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    // The manual names these.
    target: ["chrome96", "firefox113", "safari16.4"],
    write: false,
    loader: { ".txt": "text" },
    define,
  }).outputFiles[0].text;

/** @type {(text: string) => string} */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const style = bundle("page/style/main.css");
const script = bundle("page/main.tsx", {
  WORKER_SOURCE: JSON.stringify(bundle("page/worker.ts")),
  SOLVERS_GZIP: JSON.stringify(gzipSync(readFileSync("generated/rotamatch_web_bg.wasm")).toString("base64")),
});
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const parts = { policy, style, script };
const page = readFileSync("page/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
mkdirSync(dirname(process.argv[2]), { recursive: true });
writeFileSync(process.argv[2], page);
