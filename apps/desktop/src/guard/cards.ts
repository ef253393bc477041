import { Refusal } from "../refusal.ts";
import { rowOf } from "../screen/layout.ts";
import { textOf } from "../screen/text.ts";
import type { UiNode } from "../screen/ui-node.ts";
import type { Settings } from "../settings.ts";
import { normalizeName } from "../slack/conversation.ts";
import { isComposerRow, isMessage, parseRow, type Row, withSenders } from "../slack/message.ts";

// A card is known by its sender. These catch a bot that was renamed, and no profile can override them.
const CARD_WORDS = /Belay\s+(approval|question)|^\s*Open in Belay\s*$/;
const CARD_BUTTONS = /^(Allow|Allow here|Always allow)$/;

export const cardRefusal = (what: string) =>
  new Refusal(`${what} Only a person may answer Belay, so nothing was done. Ask the user to do it in Slack.`);

const hasCardWords = (node: UiNode) =>
  !node.element.editable && [node.name, node.value].some((text) => CARD_WORDS.test(text));

/** Whether a row's content marks it as Belay's, whoever sent it. Any app's message that names Belay counts. */
export function looksLikeCard(row: Row): boolean {
  const nodes = row.node.all();
  if (nodes.some(hasCardWords)) return true;
  if (isComposerRow(row)) return false;
  if (CARD_WORDS.test(textOf([row.node]))) return true;
  if (!row.badge) return false;
  return /\bBelay\b/.test(row.text) || nodes.some(({ role, name }) => role === "button" && CARD_BUTTONS.test(name));
}

export function isBotName(name: string, botNames: string[]): boolean {
  const spellings = [normalizeName(name), normalizeName(name).replace(/\s*\(?\b(app|bot)\)?$/, "")];
  return botNames.some((bot) => spellings.includes(normalizeName(bot)));
}

const buttonsOf = ({ node }: Row) => node.all().filter(({ role }) => role === "button");

/**
 * The rows of one list that are, or may be, cards. All that the bot posts counts, whatever its words and buttons. A
 * follow-up shows no sender, so it takes the last one above it, and counts if it has buttons and there is none.
 */
export function cardsAmong(list: Row[], botNames: string[]): Row[] {
  const rows = withSenders(list);
  const renamed = rows.flatMap((row) => (row.sender && row.badge && looksLikeCard(row) ? [row.sender] : []));
  const isBot = (name: string) => isBotName(name, [...botNames, ...renamed]);
  let fromBot: boolean | undefined;
  return rows.filter((row) => {
    const isCard = looksLikeCard(row) || buttonsOf(row).some(({ name }) => isBot(name));
    if (row.sender) fromBot = isBot(row.sender);
    else if (isCard) fromBot = true;
    if (isCard || isComposerRow(row)) return isCard;
    return fromBot ?? (isMessage(row) && buttonsOf(row).length > 0);
  });
}

export function cardsIn(tree: UiNode, { botNames, profile }: Settings): UiNode[] {
  const rows = tree.all().filter((node) => rowOf(node) === node);
  return [...new Set(rows.map(({ parent }) => parent))].flatMap((container) => {
    const list = rows.filter(({ parent }) => parent === container).map((row) => parseRow(row, profile));
    return cardsAmong(list, botNames).map(({ node }) => node);
  });
}

/** Whether a card, or a message of the bot's, shows outside any row, so that its extent is unknown. */
export function hasCardOutsideRows(tree: UiNode, { botNames, profile }: Settings): boolean {
  const isBotSender = ({ role, name, parent }: UiNode) =>
    role === "button" &&
    isBotName(name, botNames) &&
    parent?.children.some((each) => each.role === "link" && profile.patterns.time.test(each.name));
  return tree.all().some((node) => (hasCardWords(node) || isBotSender(node)) && !rowOf(node));
}
