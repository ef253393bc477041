import { tickets } from "@belay/db";
import { quote } from "@belay/markdown";
import { and, eq } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { contentOf } from "../tickets/store.ts";
import { type Content, say } from "../contract/tool.ts";
import type { Held } from "./held.ts";

export const editNoticeOf = ({ edited, text = "" }: Held): Content[] =>
  edited ? say("[The approver changed the text to:]", quote(text)).content : [];

/** Tells the agent that a receipt's text was not its own. The ticket that knows outlasts the time that a repeat matches. */
export async function editNotice(core: Core, workspaceId: string, receiptId: string | null): Promise<Content[]> {
  if (!receiptId) return [];
  const [ticket] = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), eq(tickets.kind, "write"), eq(tickets.receiptId, receiptId)));
  return ticket ? editNoticeOf(await contentOf<Held>(core, ticket)) : [];
}
