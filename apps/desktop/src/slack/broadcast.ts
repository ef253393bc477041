import { poll } from "../poll.ts";
import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { invoke } from "../screen/invoke.ts";
import { rowOf } from "../screen/layout.ts";
import { UiNode } from "../screen/ui-node.ts";
import { isMessage, parseRow } from "./message.ts";
import type { Profile } from "./profile.ts";

const paneOf = (thread: UiNode) => thread.ancestors().find((each) => each.isDialog()) ?? thread.parent ?? thread;

/** A ticked "Also send to channel" in a loaded thread pane. Its label is uncertain, so any box outside a message counts. */
function tickedBox(pane: UiNode, profile: Profile): UiNode | undefined {
  return pane.all().find((node) => {
    if (node.role !== "check_box" || node.element.checked === "off") return false;
    const row = rowOf(node);
    return !row || !isMessage(parseRow(row, profile));
  });
}

const tickedRefusal = (box: UiNode) =>
  new Refusal(
    `${quote(box.name)} is ticked, so a reply would be posted outside its thread too. Untick it first, by its selector.`,
  );

/** Refuses while the box is ticked in a loaded tree, unless `target` is the box itself. */
export function assertNoBroadcast(thread: UiNode, profile: Profile, target?: UiNode): void {
  const box = tickedBox(paneOf(thread), profile);
  if (box && box !== target) throw tickedRefusal(box);
}

/** Unticks the box, and returns its label if it was ticked. */
export async function untickBroadcast(thread: UiNode, profile: Profile): Promise<string | undefined> {
  const find = async () => tickedBox(await new UiNode(paneOf(thread).element).load(), profile);
  const box = await find();
  if (!box) return undefined;
  await invoke(box);
  if (!(await poll(2000, async () => !(await find())))) throw tickedRefusal(box);
  return box.name;
}
