import { z } from "zod";
import { Guard } from "../guard/guard.ts";
import { Refusal } from "../refusal.ts";
import type { Point } from "../screen/geometry.ts";
import { canInvoke, invoke } from "../screen/invoke.ts";
import { clickPoint } from "../screen/mouse.ts";
import { findWords } from "../screen/ocr.ts";
import { describe, singleMatch } from "../screen/outline.ts";
import { type SlackWindow, waitForTree } from "../screen/slack-window.ts";
import { parseSelector } from "../selector/parse.ts";
import { select } from "../selector/select.ts";
import { pressTarget } from "../slack/sidebar.ts";
import { defineTool, fields, integer, optional } from "./tool.ts";

export const desktopClick = defineTool({
  name: "desktop_click",
  description: "Invoke the one element that a selector matches. For what the tree lacks, click at x and y, or on ocr.",
  effect: "writes",
  input: {
    selector: fields.optionalSelector,
    mouse: optional(z.boolean(), "Click the element with the mouse, where invoking it has no effect"),
    x: optional(integer(0, 20_000), "From the left of desktop_screenshot's picture"),
    y: optional(integer(0, 20_000), "From its top"),
    ocr: optional(z.string(), "English words to find in a picture of the window"),
    window: fields.window,
  },
  async run({ selector, mouse, x, y, ocr, window: title }, { app, settings, signal }) {
    const given = [selector, ocr, x ?? y].filter((each) => each !== undefined);
    if (given.length !== 1 || (x === undefined) !== (y === undefined)) {
      throw new Refusal("Give one of: selector; x and y; ocr.");
    }
    const parsed = selector === undefined ? undefined : parseSelector(selector);
    const window = await app.raise(title);
    const spot = ocr ? await singleOcrMatch(window, ocr) : { x: x ?? 0, y: y ?? 0 };
    const guard = await Guard.of(window, settings);
    const node = parsed && singleMatch(select(guard.tree, parsed));
    const invokes = !mouse && node && canInvoke(node);
    let point: Point | undefined;
    if (node) guard.assertTarget(node);
    if (!invokes) {
      point = await (node ? clickPoint(node) : window.locate(spot));
      await guard.assertPoint(point);
    }
    await window.assertFront();
    guard.assertUnchanged();
    signal.throwIfAborted();
    await (point ? window.click(point) : node && invoke(pressTarget(node)));
    await waitForTree();
    return `${invokes ? "Invoked" : "Clicked"} ${node ? describe(node) : `at ${spot.x},${spot.y}`}.`;
  },
});

async function singleOcrMatch(window: SlackWindow, words: string): Promise<Point> {
  const points = await findWords(window, words);
  if (!points[0]) throw new Refusal("OCR did not find those words. desktop_screenshot shows what is there.");
  if (points.length === 1) return points[0];
  const places = points.map(({ x, y }) => `${x},${y}`).join("; ");
  throw new Refusal(`Those words are in ${points.length} places, so nothing was done. Give x and y: ${places}`);
}
