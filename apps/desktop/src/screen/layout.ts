import type { Element } from "@crowecawcaw/xa11y";
import { overlap, type Rect } from "./geometry.ts";
import type { UiNode } from "./ui-node.ts";

/** A 1x1 box for screen readers, at any zoom. It says nothing about where its content is drawn. */
const isTiny = (box: Rect | null | undefined) => !box || box.width <= 5 || box.height <= 5;

const isList = (node: UiNode) => node.role === "list";

/** Whether a list, with its children loaded, holds rows of its own. */
export const hasRows = (list: UiNode) => list.children.some((child) => child.role !== "static_text");

/** A list that only labels the rows beside it. */
const isLabelList = (node: UiNode) => isList(node) && node.name !== "" && isTiny(node.bounds) && !hasRows(node);

/** A group with no siblings other than lists. Beside a label list, the rows are inside it. */
export const isWrapper = (node: UiNode) =>
  node.role === "group" && node.parent?.children.every((each) => each === node || isList(each)) === true;

/** The node whose children are a list's rows: the list, its parent, or a wrapper beside it. */
function rowContainer(list: UiNode): UiNode {
  if (!isLabelList(list) || !list.parent || list.parent.children.some((each) => isList(each) && hasRows(each))) {
    return list;
  }
  let container = list.parent;
  for (let inner = container.children.find(isWrapper); inner; inner = inner.children.find(isWrapper)) container = inner;
  return container;
}

// macOS calls the sidebar a list too.
const canBeRow = (node: UiNode) => !["list", "static_text", "tree_item"].includes(node.role);

export const rowsOf = (list: UiNode) => rowContainer(list).children.filter(canBeRow);

const containersByTree = new WeakMap<UiNode, Set<UiNode | undefined>>();

/** The row that a node of a loaded tree is in. The outermost, since a message can hold a list of its own. */
export function rowOf(node: UiNode): UiNode | undefined {
  const path = [node, ...node.ancestors()];
  const root = path.at(-1) ?? node;
  const containers = containersByTree.get(root) ?? new Set(root.all().filter(isList).map(rowContainer));
  containersByTree.set(root, containers);
  return path.findLast((each) => each.role === "list_item" || (containers.has(each.parent) && canBeRow(each)));
}

function intersect(boxes: (Rect | null | undefined)[]): Rect | undefined {
  const [first, ...rest] = boxes.flatMap((box) => (box && !isTiny(box) ? [box] : []));
  return rest.reduce((common, box) => common && overlap(common, box), first);
}

/** The area that a row scrolls in. A list's own box may be 1x1 or as tall as its content, so all ancestors count. */
export const viewportOf = (row: UiNode) => intersect(row.ancestors().map(({ bounds }) => bounds));

/** As `viewportOf`, with the boxes read again. */
export async function currentViewportOf(row: UiNode): Promise<Rect | undefined> {
  const boxes: (Rect | null)[] = [];
  let element: Element | null = await row.element.parent();
  for (; element && element.role !== "window"; element = await element.parent()) boxes.push(element.bounds);
  return intersect(boxes);
}

/** The part of a node that is on screen. Rows that are scrolled out of view still report themselves visible. */
export function visibleBounds(node: UiNode): Rect | undefined {
  if (!node.element.visible) return undefined;
  if (isList(node) && node.name && isTiny(node.bounds)) return viewportOf(rowsOf(node)[0] ?? node);
  const path = [node, ...node.ancestors()];
  const row = rowOf(node) ?? path.findLast((each) => each.role === "tree_item") ?? (isList(node) ? node : undefined);
  const clip = row ? viewportOf(row) : path.at(-1)?.bounds;
  const rect = node.bounds && clip && overlap(node.bounds, clip);
  // macOS gives an off-screen row a height of 1.
  return rect && rect.width > 1 && rect.height > 1 ? rect : undefined;
}
