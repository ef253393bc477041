import { readFileSync } from "node:fs";
import { html, raw } from "hono/html";

const STYLE = readFileSync(new URL("sandbox.css", import.meta.url), "utf8");

export type Html = ReturnType<typeof html>;

export const layout = (title: string, body: Html): Html => html`<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title} · Sandbox</title><link rel="icon" href="data:,"><style>${raw(STYLE)}</style>
  </head>
  <body>
    <header class="notice">This is a sandbox, not Slack. Everyone and everything in it is made up.</header>
    ${body}
  </body>
</html>`;

export const card = (title: string, body: Html): Html =>
  layout(title, html`<main class="card"><h1>${title}</h1>${body}</main>`);

export const errorCard = (...errors: string[]): Html =>
  card("Something went wrong", html`${errors.map((error) => html`<p role="alert">${error}</p>`)}`);
