import { tickets } from "@belay/db";
import { quote } from "@belay/markdown";
import { and, desc, eq } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { type Content, say } from "../contract/tool.ts";
import { HELD_WRITE } from "../tickets/kind.ts";
import { contentOf } from "../tickets/store.ts";

/** The part of a held write that says whether its approver changed it. */
type Edit = { edited?: boolean; text?: string };

export const editNoticeOf = ({ edited, text = "" }: Edit): Content[] =>
  edited ? say("[The approver changed the text to:]", quote(text)).content : [];

/** Tells the agent that a receipt's text was not its own. The ticket that knows outlasts the time that a repeat matches. */
export async function editNotice(core: Core, workspaceId: string, receiptId: string | null): Promise<Content[]> {
  if (!receiptId) return [];
  const [ticket] = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), eq(tickets.kind, HELD_WRITE), eq(tickets.receiptId, receiptId)))
    .orderBy(desc(tickets.createdAt))
    .limit(1);
  return ticket ? editNoticeOf(await contentOf<Edit>(core, ticket)) : [];
}
