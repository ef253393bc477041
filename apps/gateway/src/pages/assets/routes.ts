import { hash } from "node:crypto";
import { Hono } from "hono";
import { BASE_STYLE } from "./base-style.ts";
import { CONSOLE_STYLE } from "./console-style.ts";
import { CONTENT_STYLE } from "./content-style.ts";
import { FORM_STYLE } from "./form-style.ts";
import { FRAME_STYLE } from "./frame-style.ts";
import { LOGO } from "./logo.ts";
import { SCRIPT } from "./script.ts";

/** Named by its content, so that a browser may keep it for ever. */
function asset(extension: string, type: string, body: string) {
  return { path: `/assets/belay-${hash("sha256", body).slice(0, 12)}.${extension}`, type, body };
}

export const ASSETS = {
  style: asset("css", "text/css", BASE_STYLE + FRAME_STYLE + FORM_STYLE + CONTENT_STYLE + CONSOLE_STYLE),
  script: asset("js", "text/javascript", SCRIPT),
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
