import { z } from "zod";
import { poll } from "../poll.ts";
import { Refusal } from "../refusal.ts";
import { listMatches } from "../screen/outline.ts";
import { parseSelector } from "../selector/parse.ts";
import { select } from "../selector/select.ts";
import { defineTool, fields, integer, optional } from "./tool.ts";

export const desktopWait = defineTool({
  name: "desktop_wait",
  description: "Wait until a selector matches something in Slack's window, or until it matches nothing.",
  effect: "reads",
  input: {
    selector: fields.selector,
    gone: optional(z.boolean(), "Wait for no match"),
    seconds: optional(integer(0, 30), "At most 30; 10 by default"),
    window: fields.window,
  },
  async run({ selector, gone = false, seconds = 10, window: title }, { app, signal }) {
    const parsed = parseSelector(selector);
    const window = await app.raise(title);
    const matches = await poll(seconds * 1000, async () => {
      signal.throwIfAborted();
      const found = select(await window.tree(), parsed);
      return gone === (found.length === 0) && found;
    });
    if (!matches) throw new Refusal(`After ${seconds} s, ${gone ? "it is still there" : "nothing matches"}.`);
    return listMatches(matches) || "It is gone.";
  },
});
