import { decide } from "../../policy/decide/decide.ts";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool } from "../contract/tool.ts";
import { fetchMessage, messageLink } from "../conversations/places.ts";
import { renderAll } from "../conversations/show-messages.ts";
import type { Held } from "./held.ts";

const SHOWN_LIMIT = 600;

/** The message that a write changes or replies to, as its approver is shown it. */
export async function messageConcerned(decided: Decided<AnyWriteTool>): Promise<Held["concerns"]> {
  const { call, tool, plan, reach, decision } = decided;
  const [channel, ts = reach.threadTs] = tool.changes?.(plan)?.split("/") ?? reach.conversations.slice(0, 1);
  const conversation = decision.reached.find(({ id }) => id === channel);
  if (!conversation || !ts) return undefined;
  const { id, kind } = conversation;
  const unread = { link: messageLink(call.workspace, id, ts) };
  // A key's approver need not be in its private channels.
  if (!call.member && kind !== "public") return unread;
  try {
    // An agent can read the card in its member's DM, so it shows nothing that a rule keeps from the agent.
    if (decide(await call.caseOf({ access: "read", conversations: [id] })).verdict !== "allow") return unread;
    const message = await fetchMessage(call, id, ts);
    const [rendered = ""] = (await renderAll(call, [message], { thread: true })).entries;
    // A person has no use for the ts that starts it.
    const entry = rendered.slice(rendered.indexOf(ts) + ts.length).trim();
    const text = entry.length > SHOWN_LIMIT ? `${entry.slice(0, SHOWN_LIMIT).toWellFormed()}…` : entry;
    return { link: messageLink(call.workspace, id, ts, message.thread_ts), text };
  } catch {
    // The link still leads to it, and the write must be held whether or not it could be read.
    return unread;
  }
}
