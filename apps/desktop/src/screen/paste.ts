import { poll } from "../poll.ts";
import { Refusal } from "../refusal.ts";
import { withClipboard } from "./clipboard.ts";
import { COMMAND } from "./keys.ts";
import { type SlackWindow, waitForTree } from "./slack-window.ts";
import { draftIn } from "./text.ts";
import type { UiNode } from "./ui-node.ts";

/** An element as it is now, with its subtree. Refused if it has gone or now stands for something else. */
export async function reread(node: UiNode): Promise<UiNode> {
  const now = await node.refresh();
  if (now?.name !== node.name) throw new Refusal("Slack changed what it shows in the middle of the action.");
  return now.load();
}

export async function focus(node: UiNode): Promise<UiNode> {
  await node.element.focus();
  const focused = await poll(3000, async () => {
    const now = await reread(node);
    return now.element.focused && now;
  });
  if (!focused) throw new Refusal("That element would not take the focus. A dialog may be in front of it.");
  return focused;
}

/**
 * Pastes into a text box and returns what it then holds. Simulated typing would stop at the first character that is
 * not on the keyboard, and a newline would send half a message. `check` runs just before the key is pressed.
 */
export function paste(window: SlackWindow, field: UiNode, text: string, check?: (draft: string) => void) {
  return withClipboard(text, async () => {
    await window.assertFront();
    const before = draftIn(await focus(field));
    await window.key({ key: "v", held: [COMMAND] }, field, () => check?.(before));
    // The clipboard must not be restored until the paste has happened.
    const after = await poll(5000, async () => {
      const draft = draftIn(await reread(field));
      return draft !== before && draft;
    }).catch(async (error) => {
      await waitForTree();
      throw error;
    });
    return after ?? before;
  });
}
