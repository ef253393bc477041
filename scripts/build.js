import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Of the emoji table, only the characters and names are used. The rest, mostly about pictures, is five times as much. */
const emojiNamesOnly = {
  name: "emoji-names-only",
  setup(bundler) {
    bundler.onLoad({ filter: /emoji-datasource[\\/]emoji\.json$/ }, ({ path }) => {
      const used = (key) => ["unified", "short_name", "skin_variations"].includes(key) || /^[\dA-F-]*$/.test(key);
      const all = JSON.parse(readFileSync(path, "utf8"), (key, value) => (used(key) ? value : undefined));
      return { contents: JSON.stringify(all), loader: "json" };
    });
  },
};

/** How the command is bundled. `outdir` must sit beside `migrations/`. */
export const options = {
  absWorkingDir: root,
  entryPoints: [
    { in: "apps/gateway/src/main.ts", out: "belay" },
    // Each of these is found, by its name, beside the code that starts or serves it.
    "packages/files/src/process/parser.ts",
    "packages/files/src/process/watchdog.js",
    { in: "@embedpdf/pdfium/pdfium.wasm", out: "pdfium" },
    ...["apps/gateway/src/pages/assets", "packages/sandbox/src/pages"].flatMap((folder) => [
      `${folder}/*.css`,
      `${folder}/*.browser.js`,
    ]),
  ],
  entryNames: "[name]",
  loader: { ".wasm": "copy", ".css": "copy", ".browser.js": "copy" },
  outdir: "dist",
  bundle: true,
  // What is imported only when needed (a database driver, the sandbox, a file format) gets a file of its own.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // Names are kept, for stack traces and profiles.
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: "linked",
  // PGlite finds its data files by its own path.
  external: ["@electric-sql/pglite"],
  // Bundled CommonJS libraries still require Node's own modules.
  banner: {
    js: 'import { createRequire as __require_from } from "node:module"; const require = __require_from(import.meta.url);',
  },
  plugins: [emojiNamesOnly],
  logLevel: "warning",
};

/** Builds into `dist/` and returns the files. Each appears whole, the entry last, so a running gateway is unharmed. */
export async function buildCommand() {
  const { outputFiles } = await build({ ...options, write: false });
  const isEntry = ({ path }) => Number(basename(path) === "belay.js");
  mkdirSync(join(root, options.outdir), { recursive: true });
  for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    const draft = `${file.path}.${randomUUID()}`;
    writeFileSync(draft, file.contents, { mode: isEntry(file) ? 0o755 : 0o644 });
    renameSync(draft, file.path);
  }
  return outputFiles.map(({ path }) => path);
}
