import type { Ticket, Workspace } from "@belay/db";
import { reveal } from "@belay/markdown";
import { type Core, pageUrl } from "../../platform/core/core.ts";
import type { Width } from "../../policy/decide/allowances.ts";
import { actions, button, context, cut, plain, section, textLine, textRun, verbatim } from "../conversations/blocks.ts";
import { APPROVAL_HEADING } from "../conversations/cards.ts";
import { type Held, type HeldMessage, type HeldText, markedRuns, messageTitle } from "./held.ts";
import { NEVER_COVERED, offersOf } from "./offers.ts";
import type { Outcome } from "./outcome.ts";

export type Choice = "approve" | "reject" | "withdraw" | Width;

export const CARD_BUTTONS = new Map<string, Choice>([
  ["belay_approve", "approve"],
  ["belay_here", "here"],
  ["belay_always", "always"],
  ["belay_reject", "reject"],
  ["belay_withdraw", "withdraw"],
]);
export const EDIT_BUTTON = "belay_edit";

/** Slack refuses a message whose blocks hold much more, and the outcome must still fit. */
const CARD_LIMIT = 10_700;
const QUOTATIONS_SHOWN = 3;
const PASSAGE_LIMIT = 300;

const link = (text: string, url: string) => ({ type: "link", text, url });

function factsOfMessage(message: HeldMessage) {
  const { place, concern, leftOut, edited } = message;
  const title = cut(messageTitle(message), PASSAGE_LIMIT);
  if (leftOut) return { title, remark: "Left out" };
  return { title, remark: `Seen by ${place.audience}${edited ? ". As edited" : ""}`, concern };
}

/** All that a card says beside the text and the arguments. */
function factsOf(held: Held) {
  const { places, concerns, messages, quotations = [] } = held;
  const [only] = places.length === 1 && !messages ? places : [];
  const fields = [`Agent: ${held.client}`, `Sent as: ${held.sentAs}`];
  if (only) fields.push(`Where: ${only.name}`, `Seen by: ${only.audience}`);
  const listed = places.map(({ name, audience }) => `• ${name}: ${audience}`);
  const unshown = quotations.length - QUOTATIONS_SHOWN;
  const offers = offersOf(held).map(({ covers }) => covers);
  return {
    fields: fields.map((field) => cut(field, 1000)),
    places: only || messages ? "" : `Where, and seen by:\n${listed.join("\n")}`,
    about: held.about ?? "",
    excerpt: cut(reveal(held.excerpt ?? ""), 2000),
    concerns: messages ? [] : concerns,
    messages: messages?.map(factsOfMessage),
    quotations: quotations.slice(0, QUOTATIONS_SHOWN).map(({ source, passage }) => ({
      label: cut(`Repeated from ${source}`, PASSAGE_LIMIT),
      passage: cut(reveal(passage), PASSAGE_LIMIT),
    })),
    unshown: unshown > 0 ? `Open it in Belay for ${unshown} more that it repeats.` : "",
    reasons: `Held because:\n${held.reasons.map(({ text }) => `• ${text}`).join("\n")}`,
    offers: offers.length > 0 ? [...offers, NEVER_COVERED] : [],
  };
}

const roomOf = (held: Held) => Math.max(0, CARD_LIMIT - JSON.stringify(factsOf(held)).length);

/** What a card must show whole, or else cut: its text or each message's, and its arguments. */
function textsOf({ text, messages, shownArguments }: Held): string[] {
  const texts = messages?.flatMap((message) => (message.leftOut ? [] : [message.text])) ?? [text];
  return [...texts, shownArguments].map((each) => reveal(each ?? ""));
}

/** Whether a card shows all of a write. Nobody should approve in Slack what they were not shown there. */
export const fitsCard = (held: Held) => textsOf(held).join("").length <= roomOf(held);

/** One of several messages: where it goes, what it answers, and its text. It is one block, of the fifty allowed. */
function messageBlock(message: HeldMessage, runs: object[]) {
  const { title, remark, concern } = factsOfMessage(message);
  const answered = concern && [
    link("In reply to", concern.link),
    textRun(concern.text ? ` ${concern.text}` : " a message"),
  ];
  const elements = [
    textLine(textRun(title, true), textRun(` · ${remark}`)),
    answered && { type: "rich_text_quote", elements: answered },
    !message.leftOut && { type: "rich_text_preformatted", elements: runs },
  ];
  return { type: "rich_text", elements: elements.filter(Boolean) };
}

/** The card for a held write: with buttons while it waits, and with its outcome afterwards. */
export function cardMessage(
  core: Core,
  workspace: Workspace,
  ticket: Pick<Ticket, "id" | "state">,
  held: Held,
  outcome?: Outcome,
) {
  const facts = factsOf(held);
  const whole = fitsCard(held);
  const shown = (text: string) => (whole ? text : cut(text, Math.floor(roomOf(held) / textsOf(held).length)));
  const runsOf = (own: HeldText) =>
    markedRuns(shown(reveal(own.text ?? "")), own).map(({ text, marked }) => textRun(text, marked));

  const runs = runsOf(held);
  const buttons = [
    whole && button("belay_approve", "Approve", ticket.id, "primary"),
    ...(whole ? offersOf(held) : []).map(({ width, label }) => button(`belay_${width}`, label, ticket.id)),
    button(EDIT_BUTTON, held.messages ? "Edit or leave out" : "Edit", ticket.id),
    button("belay_reject", "Reject", ticket.id, "danger"),
    { ...button("belay_open", "Open in Belay", ticket.id), url: pageUrl(core, workspace, `/inbox/${ticket.id}`) },
  ];
  const ending = outcome
    ? [
        context(outcome.headline),
        outcome.detail.length > 0 && {
          type: "rich_text",
          elements: [textLine(...outcome.detail.map(({ text, url }) => (url ? link(text, url) : textRun(text))))],
        },
        ticket.state === "approved" && actions(button("belay_withdraw", "Withdraw", ticket.id, "danger")),
      ]
    : [
        !whole && context("This is too long for a card. Open it in Belay to read it all and approve."),
        actions(...buttons),
        ...(whole ? facts.offers : []).map(context),
      ];
  const blocks = [
    // The ticket's ID is how a card whose post was never acknowledged is found again.
    { type: "header", text: plain(APPROVAL_HEADING), block_id: ticket.id },
    { type: "section", fields: facts.fields.map((field) => plain(field, 2000)) },
    ...[facts.places, facts.about].filter(Boolean).map(section),
    facts.excerpt && verbatim(textRun("How the file starts", true), [textRun(facts.excerpt)]),
    ...facts.concerns.map(({ link: url, text }) =>
      verbatim(link("The message concerned", url), text ? [textRun(text)] : []),
    ),
    runs.length > 0 && verbatim(textRun(held.edited ? "Text, as edited" : "Text", true), runs),
    ...(held.messages ?? []).map((message) => messageBlock(message, runsOf(message))),
    ...facts.quotations.map(({ label, passage }) => verbatim(textRun(label, true), [textRun(passage)])),
    facts.unshown && context(facts.unshown),
    verbatim(
      textRun(`Tool: ${held.shownTool}`, true),
      held.shownArguments === "{}" && held.messages ? [] : [textRun(shown(reveal(held.shownArguments)))],
    ),
    section(facts.reasons),
    ...ending,
  ];
  return { text: outcome?.headline ?? "An agent is waiting for your approval.", blocks: blocks.filter(Boolean) };
}
