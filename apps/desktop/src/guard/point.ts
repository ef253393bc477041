import { contains, type Point } from "../screen/geometry.ts";
import { rowOf, viewportOf } from "../screen/layout.ts";
import { nodesAt } from "../screen/mouse.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { cardRefusal } from "./cards.ts";

/**
 * Refuses a mouse click unless the tree shows that no card is under the point.
 *
 * A row's box can be out of date for as long as its list stays scrolled, and a new message moves every row. So a card
 * may be anywhere in the area that it scrolls in, and only what is fixed outside that area can be established.
 */
export function assertNoCardAt(tree: UiNode, cards: UiNode[], point: Point): void {
  if (cards.length === 0) return;
  const under = nodesAt(tree, point);
  for (const card of cards) {
    const viewport = viewportOf(card);
    const inColumn = !card.bounds || contains({ ...card.bounds, y: point.y, height: 1 }, point);
    if (!viewport || contains(viewport, point) || (inColumn && under.some(rowOf))) {
      throw cardRefusal(
        "That point is in a list that may hold a message from Belay; other messages there take a selector.",
      );
    }
    if (under.length === 0 || card.ancestors().some((each) => under.includes(each))) {
      throw cardRefusal("The tree does not show what is under that point, and a message from Belay is in the window.");
    }
  }
}
