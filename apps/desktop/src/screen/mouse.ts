import { Refusal } from "../refusal.ts";
import { centre, contains, overlap, type Point, type Rect } from "./geometry.ts";
import { currentViewportOf, rowOf, visibleBounds } from "./layout.ts";
import { focus } from "./paste.ts";
import { waitForTree } from "./slack-window.ts";
import type { UiNode } from "./ui-node.ts";

/** The innermost nodes at a point. The tree has no stacking order, so there can be several. */
export function nodesAt(node: UiNode, point: Point): UiNode[] {
  const inner = node.children.flatMap((child) => nodesAt(child, point));
  if (inner.length > 0) return inner;
  return contains(node.bounds, point) && contains(visibleBounds(node), point) ? [node] : [];
}

/** The point on the screen at which the mouse would hit an element. */
export async function clickPoint(node: UiNode): Promise<Point> {
  const row = rowOf(node);
  const now = row ? undefined : await node.refresh();
  const rect = row ? await measureInRow(node, row) : now && visibleBounds(now);
  if (!rect) throw new Refusal("That element is off screen. desktop_scroll brings it into view.");
  return centre(rect);
}

/**
 * Where a list owns rows that are drawn outside it, Chromium keeps their old boxes after a scroll. Moving the focus
 * to an element scrolls it into view, and updates its box and its ancestors'.
 */
async function measureInRow(node: UiNode, row: UiNode): Promise<Rect | undefined> {
  const focusable = row.all().filter(({ element }) => element.focusable);
  const anchor = [...node.all(), ...node.ancestors()].find((each) => focusable.includes(each));
  if (anchor) {
    const other = focusable.find((each) => each !== anchor);
    if (anchor.element.focused && other) await focus(other);
    await focus(anchor);
    await waitForTree();
  }
  const isAround = anchor && node.ancestors().includes(anchor);
  const [now, viewport] = await Promise.all([(isAround ? anchor : node).refresh(), currentViewportOf(row)]);
  if (!now?.bounds || !node.bounds || !viewport) return undefined;
  // What cannot take the focus has moved as far as the ancestor that can.
  const shifted = isAround && anchor.bounds && { ...node.bounds, y: node.bounds.y + now.bounds.y - anchor.bounds.y };
  const rect = shifted ? overlap(shifted, now.bounds) : now.bounds;
  return rect && overlap(rect, viewport);
}
