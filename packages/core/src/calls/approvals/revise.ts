import type { Db, Ticket } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import { type Call, startCall } from "../contract/call.ts";
import { writeToolNamed } from "../contract/catalog.ts";
import type { AnyWriteTool } from "../contract/tool.ts";
import { recordLeftOut } from "../receipts/left-out.ts";
import { type Held, type HeldText, heldOf } from "./held.ts";

/** What an approver's form holds, by field. One that the form lacks is undefined, which is not the same as empty. */
type Typed = (field: string) => string | undefined;

/** What an approver may have changed: a write's one text, or the `messageFields` of its several messages. */
export interface Edits {
  text?: string;
  typed?: Typed;
}

/** The fields of one of several messages, in Slack's modal and in the console. */
export const messageFields = ({ number }: { number: number }) => ({
  text: `text_${number}`,
  leaveOut: `leave_out_${number}`,
});
/** The value of a `leaveOut` field that is chosen, which is what a ticked checkbox sends. */
export const LEAVE_OUT = "on";

/** A held write as its approver wants it. */
export interface Revision {
  held: Held;
  /** Records the messages that they have just left out, in the transaction that approves the rest. */
  record?(tx: Db, approver: string): Promise<void>;
}

/** The approver's text, if they changed it. A form sends every line break as CRLF. */
function changedText({ text }: HeldText, typed: string | undefined): string | undefined {
  const lines = (value?: string) => value?.replace(/\r\n?/g, "\n");
  return lines(typed) === lines(text) ? undefined : lines(typed);
}

function withText<Shown extends HeldText>(shown: Shown, text: string): Shown {
  const quotations = shown.quotations?.filter(({ passage }) => text.includes(passage));
  return { ...shown, text, quotations, edited: true, agentText: shown.agentText ?? shown.text };
}

/** Undefined if the write's connection has ended. */
export async function revise(core: Core, ticket: Ticket, edits: Edits): Promise<Revision | undefined> {
  const { typed = () => undefined } = edits;
  const held = await heldOf(core, ticket);
  const text = changedText(held, edits.text);
  if (text === undefined && !held.messages) return { held };
  const tool = writeToolNamed(core, held.tool);
  const agent = await loadAgent(core, ticket.workspaceId, ticket.connectionId);
  if (!agent) return undefined;
  const call = startCall(core, agent, tool).with({ identity: held.identity });
  if (text === undefined) return reviseMessages(call, tool, ticket, held, typed);
  if (!held.editable || !tool.revise) throw new Problem("not_editable", "This has no text to edit.", "text");
  return { held: { ...withText(held, text), plan: await tool.revise(call, held.plan, text) } };
}

async function reviseMessages(
  call: Call,
  tool: AnyWriteTool,
  ticket: Ticket,
  held: Held,
  typed: Typed,
): Promise<Revision> {
  const parts = tool.parts?.(held.plan) ?? [];
  const messages = [];
  const omitted: Parameters<typeof recordLeftOut>[2][] = [];
  for (const message of held.messages ?? []) {
    const fields = messageFields(message);
    const part = parts.find(({ number }) => number === message.number);
    const text = changedText(message, typed(fields.text));
    if (!part || message.leftOut) messages.push(message);
    else if (typed(fields.leaveOut) === LEAVE_OUT) {
      const reach = tool.reach(part.plan);
      const reached = held.basis?.audiences.filter(({ id }) => reach.conversations.includes(id));
      omitted.push({ reach, reached, text: message.agentText ?? message.text });
      part.leftOut = true;
      messages.push({ ...message, leftOut: true });
    } else if (text === undefined) messages.push(message);
    else {
      if (text.trim() === "") throw new Problem("no_text", "This is empty. Write it, or leave it out.", fields.text);
      part.plan = await tool.revise?.(call, part.plan, text).catch((error) => {
        throw error instanceof Problem ? new Problem(error.code, error.message, fields.text) : error;
      });
      messages.push(withText(message, text));
    }
  }
  const kept = messages.filter(({ leftOut }) => !leftOut);
  if (kept.length === 0) throw new Problem("all_left_out", "Every message is left out. Keep one, or reject.", "choice");
  return {
    held: {
      ...held,
      messages,
      plan: tool.withParts?.(held.plan, parts),
      edited: kept.some(({ edited }) => edited) || undefined,
      quotations: kept.flatMap(({ quotations = [] }) => quotations),
    },
    async record(tx, approver) {
      for (const message of omitted)
        await recordLeftOut(tx, call, message, { approver, partOf: ticket.receiptId ?? "" });
    },
  };
}
