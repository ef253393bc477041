import { Refusal } from "../refusal.ts";
import { contains, type Point } from "../screen/geometry.ts";
import { textOf } from "../screen/text.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { plainName } from "../slack/conversation.ts";

// Not in the profile, so that no override can blind the guard.
const CARD_WORDS = /Belay\s+(approval|question)|^\s*Open in Belay\s*$/;

export const cardRefusal = (what: string) =>
  new Refusal(`${what} Only a person may answer Belay, so nothing was done. Ask the user to do it in Slack.`);

const saysCard = (node: UiNode) =>
  !node.element.editable && [node.name, node.value].some((text) => CARD_WORDS.test(text));

/** Whether a loaded node holds the words that mark an approval or a question. */
export const hasCardWords = (node: UiNode) => node.all().some(saysCard) || CARD_WORDS.test(textOf([node]));

export function isBotName(name: string, botNames: string[]): boolean {
  const spellings = [plainName(name), plainName(name).replace(/\s*\(?\b(app|bot)\)?$/, "")];
  return botNames.some((bot) => spellings.includes(plainName(bot)));
}

/** Whether a loaded row is, or may be, a card. All that the bot posts counts, in case Slack hides a card's words. */
export function mayBeCard(row: UiNode, botNames: string[]): boolean {
  return hasCardWords(row) || row.all().some((node) => node.role === "button" && isBotName(node.name, botNames));
}

/** The message row that a node is in. The outermost, since a message can hold a list of its own. */
export function rowOf(node: UiNode): UiNode | undefined {
  return [node, ...node.ancestors()].findLast((each) => each.role === "list_item" || each.parent?.role === "list");
}

export function cardsIn(tree: UiNode, botNames: string[]): UiNode[] {
  return tree.all().filter((node) => rowOf(node) === node && mayBeCard(node, botNames));
}

/** Whether a card's words show outside any row, where nothing tells how far the card reaches. */
export const hasLooseCard = (tree: UiNode) => tree.all().some((node) => saysCard(node) && !rowOf(node));

/** The tree's positions trail a scrolling list, so the whole of a card's list is closed to the mouse. */
export function isNearCard(point: Point, cards: UiNode[]): boolean {
  return cards.some(({ parent }) => !parent?.bounds || contains(parent.bounds, point));
}
