import { z } from "zod";
import { Guard } from "../guard/guard.ts";
import { Refusal } from "../refusal.ts";
import { assertAllowedShortcut, parseChord } from "../screen/keys.ts";
import { describe, singleMatch } from "../screen/outline.ts";
import { focus } from "../screen/paste.ts";
import { waitForTree } from "../screen/slack-window.ts";
import { parseSelector } from "../selector/parse.ts";
import { select } from "../selector/select.ts";
import { defineTool, fields } from "./tool.ts";

export const desktopPressKey = defineTool({
  name: "desktop_press_key",
  description: "Press one key or Slack shortcut, on the focused element or on the one that a selector matches.",
  effect: "writes",
  input: {
    key: z.string().max(40).describe("For example Enter, Escape, Down or Ctrl+K. Ctrl means Cmd on macOS"),
    selector: fields.optionalSelector,
    window: fields.window,
  },
  async run({ key, selector, window: title }, { app, settings, signal }) {
    const chord = parseChord(key);
    assertAllowedShortcut(chord, settings.profile.shortcuts);
    const parsed = selector === undefined ? undefined : parseSelector(selector);
    const window = await app.raise(title);
    if (chord.key === "Escape" && chord.held.length === 0 && !parsed) {
      await window.key(chord, undefined, () => signal.throwIfAborted());
      await waitForTree();
      return "Pressed Escape.";
    }

    const guard = await Guard.of(window, settings);
    const node = parsed
      ? singleMatch(select(guard.tree, parsed))
      : guard.tree.all().findLast((each) => each.element.focused);
    if (!node) throw new Refusal("Nothing in Slack's page has the focus. Give a selector.");
    guard.assertKey(node);
    // The key follows the real focus, which the tree can lag behind. Setting it again makes the two agree.
    await focus(node);
    await window.key(chord, node, () => {
      guard.assertUnchanged();
      signal.throwIfAborted();
    });
    await waitForTree();
    return `Pressed ${[...chord.held, chord.key].join("+")} on ${describe(node)}.`;
  },
});
