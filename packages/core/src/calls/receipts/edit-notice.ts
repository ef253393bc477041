import { tickets } from "@belay/db";
import { quote } from "@belay/markdown";
import { and, desc, eq } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { type Content, say } from "../contract/tool.ts";
import { HELD_WRITE } from "../tickets/kind.ts";
import { contentOf } from "../tickets/store.ts";

type Edit = { edited?: boolean; text?: string; number?: number; leftOut?: boolean };
/** The part of a held write that says whether its approver changed it. */
type Edits = Edit & { messages?: Edit[] };

const LEAD = "[The approver ";

export const isEditNotice = (part: Content) => part.type === "text" && part.text.startsWith(LEAD);

function linesOf({ edited, text = "", number, leftOut }: Edit): string[] {
  if (leftOut) return [`${LEAD}left out message ${number}. Do not send it another way]`];
  return edited ? [`${LEAD}changed ${number ? `message ${number}` : "the text"} to:]`, quote(text)] : [];
}

export function editNoticeOf(held: Edits): Content[] {
  const lines = (held.messages ?? [held]).flatMap(linesOf);
  return lines.length > 0 ? say(...lines).content : [];
}

/** Tells the agent that a receipt's text was not its own. The ticket that knows outlasts the time that a repeat matches. */
export async function editNotice(core: Core, workspaceId: string, receiptId: string | null): Promise<Content[]> {
  if (!receiptId) return [];
  const [ticket] = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), eq(tickets.kind, HELD_WRITE), eq(tickets.receiptId, receiptId)))
    .orderBy(desc(tickets.createdAt))
    .limit(1);
  return ticket ? editNoticeOf(await contentOf<Edits>(core, ticket)) : [];
}
