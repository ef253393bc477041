import type { Ticket, Workspace } from "@belay/db";
import { reveal } from "@belay/markdown";
import { type Core, pageUrl } from "../../platform/core/core.ts";
import { button, context, plain } from "../conversations/blocks.ts";
import type { Held } from "./held.ts";

export type Choice = "approve" | "reject" | "always";

export const CARD_BUTTONS = new Map<string, Choice>([
  ["belay_approve", "approve"],
  ["belay_reject", "reject"],
  ["belay_always", "always"],
]);

/** Slack refuses a message whose blocks hold much more. */
const SHOWN_LIMIT = 10_000;

/** A box in which nothing is a mention, a link or a heading, so that what is in it cannot pose as the card. */
const verbatim = (label: string, text: string) => ({
  type: "rich_text",
  elements: [
    { type: "rich_text_section", elements: [{ type: "text", text: label, style: { bold: true } }] },
    { type: "rich_text_preformatted", elements: [{ type: "text", text }] },
  ],
});

const ENDINGS: Partial<Record<Ticket["state"], string>> = {
  done: "Approved, and done.",
  failed: "Approved, but it did not go through, or its outcome is unknown. The agent has been told why.",
  rejected: "Rejected. Nothing was done.",
  expired: "Expired. Nothing was done.",
  cancelled: "Cancelled. Nothing was done.",
};

/** The card for a held write: with buttons while it waits, and with how it ended afterwards. */
export function cardMessage(core: Core, workspace: Workspace, ticket: Ticket, held: Held) {
  const text = reveal(held.text ?? "");
  const args = reveal(held.shownArguments);
  const whole = text.length + args.length <= SHOWN_LIMIT;
  const cut = (shown: string) => (whole ? shown : shown.slice(0, SHOWN_LIMIT / 2).toWellFormed());
  const ending = ENDINGS[ticket.state];
  const facts = [
    `Agent: ${held.client}`,
    `Sent as: ${held.sentAs}`,
    `Where: ${held.where}`,
    `Seen by: ${held.audience}`,
  ];
  const buttons = [
    // Nobody should approve what they were not shown.
    whole && button("belay_approve", "Approve", ticket.id, "primary"),
    button("belay_reject", "Reject", ticket.id, "danger"),
    whole && held.waivers.length > 0 && button("belay_always", "Always allow", ticket.id),
    { ...button("belay_open", "Open in Belay", ticket.id), url: pageUrl(core, workspace, `/inbox/${ticket.id}`) },
  ];
  const blocks = [
    { type: "header", text: plain("Belay approval") },
    { type: "section", fields: facts.map((fact) => plain(fact, 2000)) },
    held.about && { type: "section", text: plain(held.about) },
    text && verbatim(held.edited ? "Text, as edited" : "Text", cut(text)),
    verbatim(`Tool: ${held.shownTool}`, cut(args)),
    { type: "section", text: plain(`Held because:\n${held.reasons.map((reason) => `• ${reason.text}`).join("\n")}`) },
    !whole && !ending && context("This is too long for a card. Open it in Belay to read it all and approve."),
    ending ? context(ending) : { type: "actions", elements: buttons.filter(Boolean) },
    !ending && held.waivers.length > 0 && context("Always allow covers this agent and these reasons for eight hours."),
  ];
  return { text: ending ?? "An agent is waiting for your approval.", blocks: blocks.filter(Boolean) };
}
