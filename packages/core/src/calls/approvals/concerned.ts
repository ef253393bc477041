import { decide } from "../../policy/decide/decide.ts";
import { inThread } from "../../policy/decide/types.ts";
import type { Conversation } from "../../tenancy/directory/types.ts";
import type { Call } from "../contract/call.ts";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool } from "../contract/tool.ts";
import { isMessageGone } from "../conversations/fetch-messages.ts";
import { fetchMessage, messageLink } from "../conversations/places.ts";
import { renderAll } from "../conversations/show-messages.ts";
import { cut } from "./card.ts";
import type { Held } from "./held.ts";

const SHOWN_OF_ONE = 600;
const SHOWN_OF_ALL = 2000;

/** The messages that a write changes or replies to, as its approver is shown them. */
export function messagesConcerned(decided: Omit<Decided<AnyWriteTool>, "args">): Promise<Held["concerns"]> {
  const { call, tool, plan, reach, decision } = decided;
  const [channel = "", changed] = tool.changes?.(plan)?.split("/") ?? [];
  const messages = changed ? inThread(channel, changed) : (reach.threads ?? []);
  const limit = Math.min(SHOWN_OF_ONE, Math.floor(SHOWN_OF_ALL / messages.length));
  return Promise.all(
    messages.flatMap(({ conversation, ts }) => {
      const reached = decision.reached.find(({ id }) => id === conversation);
      return reached ? [showMessage(call, reached, ts, limit)] : [];
    }),
  );
}

async function showMessage(call: Call, { id, kind }: Conversation, ts: string, limit: number) {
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
    return { link: messageLink(call.workspace, id, ts, message.thread_ts), text: cut(entry, limit) };
  } catch (error) {
    if (isMessageGone(error)) throw error;
    // The link still leads to it, and the write must be held whether or not it could be read.
    return unread;
  }
}
