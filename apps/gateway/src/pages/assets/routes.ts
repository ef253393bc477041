import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { LOGO } from "./logo.ts";

/** The build copies these files beside the bundle, so the same path serves there. */
const read = (file: string) => readFileSync(new URL(file, import.meta.url), "utf8");

const STYLES = ["base.css", "frame.css", "form.css", "content.css", "console.css"];

/** Named by its content, so that a browser may keep it for ever. */
function asset(extension: string, type: string, body: string) {
  return { path: `/assets/belay-${hash("sha256", body).slice(0, 12)}.${extension}`, type, body };
}

export const ASSETS = {
  style: asset("css", "text/css", STYLES.map(read).join("\n")),
  script: asset("js", "text/javascript", read("pages.browser.js")),
  logo: asset("svg", "image/svg+xml", LOGO),
};

export function assetsRoutes(): Hono {
  const app = new Hono();
  for (const { path, type, body } of Object.values(ASSETS))
    app.get(path, (c) =>
      c.body(body, 200, {
        "Content-Type": `${type}; charset=utf-8`,
        "Cache-Control": "public, max-age=31536000, immutable",
        "X-Content-Type-Options": "nosniff",
      }),
    );
  return app;
}
