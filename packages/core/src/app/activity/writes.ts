import { type Receipt, receipts, tickets } from "@belay/db";
import { and, eq, sql } from "drizzle-orm";
import { messageLink } from "../../calls/conversations/places.ts";
import { ticketLink } from "../../calls/tickets/report.ts";
import { textArray } from "../../directory/facts/entries.ts";
import { scheduledMessageOf } from "../../features/scheduled/messages.ts";
import { deleteMessageTool } from "../../features/tools/delete-message.ts";
import { undoTool } from "../../features/tools/undo.ts";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { RUNNING_MS } from "../../platform/receipts/transitions.ts";
import { DAY } from "../../platform/time/durations.ts";
import { levelCovers } from "../../policy/decide/standing.ts";
import { meLevelOf } from "./people.ts";

/** What a write's receipt adds to its ledger row. */
export interface WriteFacts {
  /** When it went to Slack, which for an approved write is later than its row. */
  sentAt?: number;
  /** When a scheduled message is due, or was. */
  postAt?: number;
  /** To its message, file or question, while that stands. */
  link?: string;
  undo?: "possible" | "done";
}

const among = (ids: (string | null | undefined)[]) => sql`any(${textArray(ids.flatMap((id) => id ?? []))})`;

/** Whether the viewer could take back anything at all as each identity. */
async function undoingOpen(core: Core, actor: MemberOrOperator) {
  const { settings, botUserId } = actor.workspace;
  const open =
    !settings.paused &&
    levelCovers(settings.maxLevel, undoTool.level) &&
    !settings.disabledTools.includes(undoTool.name);
  return {
    bot: open && botUserId !== null,
    me: open && levelCovers((await meLevelOf(core, actor)) ?? "read", undoTool.level),
  };
}

export async function writeFacts(core: Core, actor: MemberOrOperator, ids: string[]): Promise<Map<string, WriteFacts>> {
  const { workspace } = actor;
  const select = (which: ReturnType<typeof and>) =>
    core.db
      .select()
      .from(receipts)
      .where(and(eq(receipts.workspaceId, workspace.id), which));
  const found = ids.length > 0 ? await select(sql`${receipts.id} = ${among(ids)}`) : [];
  if (found.length === 0) return new Map();

  const partIds = ({ undo }: Receipt) => undo?.parts?.split(" ");
  const parts = await select(sql`${receipts.id} = ${among(found.flatMap(partIds))}`);
  const subjects = among([...found, ...parts].map(({ subject }) => subject));
  const [sameSubject, questions, open] = await Promise.all([
    select(sql`${receipts.subject} = ${subjects}`),
    core.db
      .select()
      .from(tickets)
      .where(sql`${tickets.id} = ${among(found.map(({ undo }) => undo?.ticket))}`),
    undoingOpen(core, actor),
  ]);
  const removes = ({ tool, state, undo }: Receipt) =>
    tool === deleteMessageTool.name ? state === "sent" : state === "undone" && undo?.ts !== undefined;
  const deleted = new Set(sameSubject.filter(removes).map(({ subject }) => subject));
  const stands = ({ state, subject }: Receipt) => state === "sent" && !(subject && deleted.has(subject));
  const questionOf = ({ undo }: Receipt) => questions.find(({ id }) => id === undo?.ticket);

  function undoable(receipt: Receipt): boolean {
    // A write that was cut off may have saved what takes it back.
    const cutOff = ["running", "unknown"].includes(receipt.state) && core.now() - receipt.at >= RUNNING_MS;
    if (!(stands(receipt) || cutOff) || !receipt.undo || !open[receipt.identity]) return false;
    if (receipt.undo.earlier) return core.now() - receipt.at < DAY && !deleted.has(receipt.subject);
    if (receipt.undo.parts) return parts.some((part) => partIds(receipt)?.includes(part.id) && undoable(part));
    if (receipt.undo.ticket) return questionOf(receipt)?.state === "waiting";
    return (scheduledMessageOf(receipt)?.postAt ?? Infinity) > core.now();
  }

  function linkOf(receipt: Receipt): string | undefined {
    const question = questionOf(receipt);
    if (question?.ts) return ticketLink(workspace, question);
    const [, conversation, ts] = /^(\w+)\/(\d+\.\d+)/.exec(receipt.subject ?? "") ?? [];
    if (conversation && ts) return messageLink(workspace, conversation, ts, receipt.threadTs);
    const author = receipt.identity === "bot" ? workspace.botUserId : actor.member?.slackUserId;
    return receipt.undo?.file && `${workspace.slackUrl}files/${author}/${receipt.undo.file}`;
  }

  const factsOf = (receipt: Receipt): WriteFacts => ({
    sentAt: receipt.state === "sent" ? receipt.at : undefined,
    postAt: receipt.state === "sent" ? scheduledMessageOf(receipt)?.postAt : undefined,
    link: stands(receipt) && receipt.memberId === actor.member?.id ? linkOf(receipt) : undefined,
    undo: receipt.state === "undone" ? "done" : undoable(receipt) ? "possible" : undefined,
  });
  return new Map(found.map((receipt) => [receipt.id, factsOf(receipt)]));
}
