import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { centre } from "./geometry.ts";
import { visibleBounds } from "./layout.ts";
import { draftIn } from "./text.ts";
import type { UiNode } from "./ui-node.ts";

const MAX_LINES = 300;
const MAX_MATCHES = 20;

export function describe(node: UiNode): string {
  const { focused, selected, expanded, enabled, checked } = node.element;
  const draft = node.isField() && draftIn(node);
  return [
    node.role === "static_text" ? "text" : node.role,
    node.name && quote(node.name),
    draft && `= ${quote(draft)}`,
    focused && "focused",
    selected && "selected",
    expanded !== null && (expanded ? "expanded" : "collapsed"),
    checked === "on" && "checked",
    !enabled && "disabled",
  ]
    .filter(Boolean)
    .join(" ");
}

/** An indented tree, without nameless wrappers or text that repeats its parent's name. */
export function outline(roots: UiNode[], maxDepth: number): string {
  const lines: string[] = [];
  const visit = (node: UiNode, depth: number) => {
    const wrapper = !node.name && ["group", "web_area"].includes(node.role) && !roots.includes(node);
    if (node.isText() && (node.parent?.name === node.name || !node.name.trim())) return;
    const cut = !wrapper && depth >= maxDepth && node.children.length > 0;
    if (!wrapper)
      lines.push(`${" ".repeat(depth)}${describe(node)}${cut ? ` (+${node.all().length - 1} inside)` : ""}`);
    if (cut || node.isField()) return;
    for (const child of node.children) visit(child, wrapper ? depth : depth + 1);
  };
  for (const root of roots) visit(root, 0);
  const left = lines.splice(MAX_LINES).length;
  if (left > 0) lines.push(`(${left} more lines. Give a selector or a smaller depth.)`);
  return lines.join("\n");
}

/** Matches with the `nth:` that picks each, and their centres as points in the window. */
export function listMatches(matches: UiNode[]): string {
  const lines = matches.slice(0, MAX_MATCHES).map((node, index) => {
    const [rect, origin] = [visibleBounds(node), (node.ancestors().at(-1) ?? node).bounds];
    const place = rect && origin ? `at ${centre(rect).x - origin.x},${centre(rect).y - origin.y}` : "off screen";
    return `nth:${index} ${describe(node)} ${place}`;
  });
  if (matches.length > MAX_MATCHES) lines.push(`(${matches.length - MAX_MATCHES} more)`);
  return lines.join("\n");
}

/** The one match, for an action that must not guess. */
export function singleMatch(matches: UiNode[]): UiNode {
  if (!matches[0]) throw new Refusal("Nothing matches that selector. desktop_tree shows what is there.");
  if (matches.length === 1) return matches[0];
  const advice = "Narrow it, or add `>> nth:N`";
  throw new Refusal(`${matches.length} elements match, so nothing was done. ${advice}:\n${listMatches(matches)}`);
}
