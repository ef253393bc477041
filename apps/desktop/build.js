import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["src/cli/main.ts"],
  outfile: process.argv[2] ?? "dist/belay-desktop.js",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // These carry binaries, or are optional.
  external: ["@crowecawcaw/xa11y", "clipboardy", "tesseract.js"],
  banner: {
    js: [
      "#!/usr/bin/env node",
      'import { createRequire as requireFrom } from "node:module";',
      "const require = requireFrom(import.meta.url);",
    ].join("\n"),
  },
});
