import { inline } from "@belay/markdown";
import type { SlackFileInfo } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import type { Preview } from "../../calls/contract/tool.ts";
import { digestOf } from "../../calls/messages/read.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { approvalOf } from "../../policy/decide/standing.ts";
import { readDocument } from "../files/documents.ts";
import { fetchFileInfo } from "../files/info.ts";
import type { Forward } from "./reach.ts";

export interface DocumentChange extends Forward {
  /** Of the canvas or list that it overwrites, as that was when the call was made. */
  digest?: string;
}

/** Whether it replaces or deletes a part of a canvas or a list. Belay cannot tell who wrote that, so a person may have. */
export function overwritesDocument({ tool, arguments: { action, sections } }: Forward): boolean {
  if (tool !== "slack_update_canvas") return /update|edit|delete/.test(tool);
  const kinds = Array.isArray(sections) ? [action, ...sections.map((section) => section?.edit_type)] : [action ?? ""];
  return kinds.some((kind) => kind !== undefined && kind !== "append" && kind !== "prepend");
}

async function fetchDigest(call: Call, document: SlackFileInfo): Promise<string> {
  const { sections } = await readDocument(call, document, undefined);
  return digestOf(call, { text: sections.map(({ text }) => text).join("\n") });
}

/** A connection that is never asked needs no digest, and one that cannot read the document has none. */
export async function withDigest(call: Call, plan: Forward): Promise<DocumentChange> {
  const mayWait = approvalOf(call.agent) !== "never";
  if (!plan.document || !mayWait || !overwritesDocument(plan)) return plan;
  const digest = await fetchDigest(call, plan.document).catch((error) => {
    if (!isFinal(error)) throw error;
    return undefined;
  });
  return { ...plan, digest };
}

/** The plan with the places that its canvas or list has been shared in since. It throws if the content has changed. */
export async function recheckDocument(call: Call, plan: DocumentChange): Promise<DocumentChange> {
  const { document, digest, reach } = plan;
  if (!document) return plan;
  const { conversations: shares } = await fetchFileInfo(call, document.id);
  const conversations = [...new Set([...reach.conversations, ...shares])];
  if (!digest || digest === (await fetchDigest(call, document))) return { ...plan, reach: { ...reach, conversations } };
  throw new Problem(
    "edited_since",
    `${document.id} was changed in Slack while this waited, and the newer text could be lost. Read it again.`,
  );
}

export function documentPreview(plan: Forward): Preview {
  if (!plan.document) return {};
  const { id, title, name = "", permalink = "" } = plan.document;
  const changes = `It changes "${inline(title ?? name)}" (${id}).`;
  const unseen = `Belay cannot show the part that would be replaced or deleted, so open it first. ${inline(permalink)}`;
  return { about: overwritesDocument(plan) ? `${changes} ${unseen}` : changes };
}
