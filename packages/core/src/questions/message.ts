import type { Ticket } from "@belay/db";
import { escapeMrkdwn } from "@belay/markdown";
import type { Core } from "../core.ts";
import { button, context, plain } from "../tickets/blocks.ts";
import { contentOf, resultOf } from "../tickets/store.ts";

export const OPTION_BUTTON = "belay_option_";
export const WHICH_BUTTON = "belay_which_";

/** What a question's ticket stores. */
export interface Question {
  /** As the agent wrote it, and as it goes to Slack, with its mentions linked. */
  written: string;
  text: string;
  options: string[];
  /** Whose agent asks, in words. */
  from: string;
  /** Who is asked, as Slack mentions. Empty in a DM, where it is plain. */
  mentions: string;
}

const mrkdwn = (text: string) => ({ type: "mrkdwn", text, verbatim: true });

/** A question as it stands in Slack. Its first block carries the ticket's ID, by which a lost post is found again. */
export async function questionMessage(core: Core, ticket: Ticket) {
  const { written, text, options, from, mentions } = await contentOf<Question>(core, ticket);
  const { choice } = await resultOf(core, ticket);
  const open = ticket.endedAt === null;
  const buttons = options.map((option, index) => button(OPTION_BUTTON + index, option, `${ticket.id} ${index}`));
  const how = `${options.length > 0 ? "Press a button, or reply" : "Reply"} ${ticket.direct ? "here" : "in the thread"}.`;
  const blocks = [
    { ...context(`Belay question from ${from}`), block_id: ticket.id },
    mentions && { type: "section", text: mrkdwn(mentions) },
    { type: "markdown", text },
    open && options.length > 0 && { type: "actions", elements: buttons },
    open && context(how),
    ticket.state === "done" && {
      type: "context",
      elements: [mrkdwn(`Settled: answered by <@${ticket.settledBy}>`), ...(choice ? [plain(choice, 300)] : [])],
    },
    !open && ticket.state !== "done" && context(ticket.state === "expired" ? "Expired with no answer." : "Withdrawn."),
  ];
  const notice = `${mentions} Question from ${escapeMrkdwn(`${from}: ${written.slice(0, 200).toWellFormed()}`)}`;
  return { text: notice.trim(), blocks: blocks.filter(Boolean) };
}

/** What the bot asks when a reply could answer more than one question. */
export async function whichMessage(core: Core, open: Ticket[], replyTs: string) {
  const buttons = await Promise.all(
    open.slice(0, 25).map(async (ticket, index) => {
      const { written } = await contentOf<Question>(core, ticket);
      return button(WHICH_BUTTON + index, written.replace(/\s+/g, " "), `${ticket.id} ${replyTs}`);
    }),
  );
  const text = "More than one question was open here. Which does your reply answer?";
  return {
    text,
    blocks: [context("Belay question"), { type: "section", text: plain(text) }, { type: "actions", elements: buttons }],
  };
}
