import { z } from "zod";
import { Refusal } from "../refusal.ts";
import { centre } from "../screen/geometry.ts";
import { visibleBounds } from "../screen/layout.ts";
import { describe, singleMatch } from "../screen/outline.ts";
import { waitForTree } from "../screen/slack-window.ts";
import { parseSelector } from "../selector/parse.ts";
import { select } from "../selector/select.ts";
import { defineTool, fields, integer, optional } from "./tool.ts";

export const desktopScroll = defineTool({
  name: "desktop_scroll",
  description: "Turn the mouse wheel over an element. With no direction, scroll the element into view.",
  effect: "navigates",
  input: {
    selector: fields.selector,
    direction: optional(z.enum(["up", "down"]), "Which way"),
    notches: optional(integer(1, 50), "At most 50; 5 by default"),
    window: fields.window,
  },
  async run({ selector, direction, notches = 5, window: title }, { app }) {
    const parsed = parseSelector(selector);
    const window = await app.raise(title);
    const node = singleMatch(select(await window.tree(), parsed));
    const rect = visibleBounds(node);
    if (!direction) await node.element.scrollIntoView();
    else if (rect) await window.wheel(centre(rect), direction === "up" ? -notches : notches);
    else throw new Refusal("That element is off screen. Leave out direction to bring it into view.");
    await waitForTree();
    return `Scrolled ${direction ? `${direction} over` : "to"} ${describe(node)}.`;
  },
});
