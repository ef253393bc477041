import { callAtspi } from "./atspi.ts";
import type { UiNode } from "./ui-node.ts";

export const canInvoke = ({ element }: UiNode) => element.actions.some((each) => each === "press" || each === "toggle");

/** Performs an element's default accessibility action. */
export async function invoke(node: UiNode): Promise<void> {
  if (node.element.actions.includes("toggle")) await node.element.toggle();
  // On Linux the accessibility library knows no actions of a group, though Chromium has one.
  else if (process.platform === "linux" && node.role === "group") await callAtspi(node, "Action.DoAction", "int32:0");
  else await node.element.press();
}
