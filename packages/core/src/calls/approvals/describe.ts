import { inline } from "@belay/markdown";
import { conversationFacts } from "../../directory/facts/facts.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { decide } from "../../policy/decide/decide.ts";
import { identitiesOf } from "../../policy/decide/standing.ts";
import { inThread, type Reason, UNKNOWN_SOURCE } from "../../policy/decide/types.ts";
import type { Call } from "../contract/call.ts";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool, Preview } from "../contract/tool.ts";
import { cut } from "../conversations/blocks.ts";
import { messageLink, nameConversation } from "../conversations/places.ts";
import { renderAll } from "../conversations/show-messages.ts";
import { digestOf, fetchMessage, isMessageGone } from "../messages/read.ts";
import { describePlaces, readAudience } from "./audience.ts";
import { holdsIn } from "./decide-messages.ts";
import type { Held } from "./held.ts";
import { offersFor } from "./offers.ts";

const MOST_NAMED = 60;
/** The names share one block of a card with the other reasons. */
const NAMES_LIMIT = 1200;

/** The names of the private conversations that the reasons refer to, by ID. It stops at what a card can show. */
export async function nameSources(call: Call, reasons: Reason[]): Promise<Map<string, string>> {
  const ids = [...new Set(reasons.flatMap(({ sources = [] }) => sources))].slice(0, MOST_NAMED);
  const names = new Map([[UNKNOWN_SOURCE, "results from Slack's MCP server that may have been private"]]);
  for (const identity of identitiesOf(call.agent)) {
    const unnamed = ids.filter((id) => !names.has(id));
    if (unnamed.length === 0) break;
    const found = await conversationFacts(call.core, call.as(identity), unnamed).catch(() => []);
    for (const [id, conversation] of found) names.set(id, await nameConversation(call, conversation));
  }
  const fitting = new Map<string, string>();
  let room = NAMES_LIMIT;
  for (const id of ids) {
    const name = names.get(id) ?? id;
    room -= name.length + 2;
    if (room >= 0) fitting.set(id, name);
  }
  return fitting;
}

/** A reason as the card gives it. Its `sources` are only those that it names, since no other may be waived. */
export function withSources(reason: Reason, names: Map<string, string>): Reason {
  if (!reason.sources) return reason;
  const sources = reason.sources.filter((id) => names.has(id));
  const rest = reason.sources.length - sources.length;
  const listed = [...sources.map((id) => names.get(id)), ...(rest > 0 ? [`${rest} more`] : [])];
  return { ...reason, sources, text: `${reason.text.slice(0, -1)}: ${listed.join(", ")}.` };
}

const SHOWN_OF_ONE = 600;
const SHOWN_OF_ALL = 2000;

/** The messages that a write changes or replies to. `shown` is what its approver sees of each. */
function messagesConcerned({ call, tool, plan, reach, decision }: DecidedWrite, preview: Preview) {
  const [channel = "", changed] = tool.changes?.(plan)?.split("/") ?? [];
  const messages = preview.messages ?? (changed ? inThread(channel, changed) : (reach.threads ?? []));
  const limit = Math.min(SHOWN_OF_ONE, Math.floor(SHOWN_OF_ALL / messages.length));
  return Promise.all(
    messages.flatMap(({ conversation, ts }) => {
      const reached = decision.reached.find(({ id }) => id === conversation);
      return reached ? [readConcerned(call, reached, ts, limit).then((read) => ({ ...read, conversation, ts }))] : [];
    }),
  );
}

async function readConcerned(call: Call, { id, kind }: Conversation, ts: string, limit: number) {
  const link = messageLink(call.workspace, id, ts);
  try {
    const message = await fetchMessage(call, id, ts);
    const basis = { conversation: id, ts, digest: digestOf(call, message) };
    // A key's approver need not be in its private channels, and a ticket holds nothing that a rule keeps from agents.
    const mayShow =
      (call.member || kind === "public") &&
      decide(await call.caseOf({ access: "read", conversations: [id] })).verdict === "allow";
    if (!mayShow) return { shown: { link }, basis };
    const [rendered = ""] = (await renderAll(call, [message], { thread: true })).entries;
    // A person has no use for the ts that starts it.
    const entry = rendered.slice(rendered.indexOf(ts) + ts.length).trim();
    return { shown: { link: messageLink(call.workspace, id, ts, message.thread_ts), text: cut(entry, limit) }, basis };
  } catch (error) {
    if (isMessageGone(error)) throw error;
    // The link still leads to it, and the write must be held whether or not it could be read.
    return { shown: { link } };
  }
}

const MESSAGE_ARGUMENTS = ["messageTs", "threadTs"];

/** A write as it was decided. Its arguments are not kept while it is held, but all of this is. */
export type DecidedWrite = Omit<Decided<AnyWriteTool>, "args">;

function describeReasons(reasons: Reason[], names: Map<string, string>) {
  const quotations = reasons.flatMap(({ quotations = [] }) => quotations);
  return {
    reasons: reasons.map(({ code, text, sources }) => ({ code, text, sources })),
    quotations: quotations.flatMap(({ passage, source }) =>
      passage ? { passage, source: names.get(source) ?? source } : [],
    ),
    basis: { quotations },
  };
}

/** The part of a held write that depends on how things stand: where it goes, who will see it, and why it is held. */
export async function describeDecision(decided: DecidedWrite, preview: Preview) {
  const { call, reach, outgoing, decision } = decided;
  const [audiences, sources, concerns] = await Promise.all([
    Promise.all(decision.reached.map((conversation) => readAudience(call, conversation, outgoing !== undefined))),
    nameSources(call, decision.reasons),
    messagesConcerned(decided, preview),
  ]);
  const places = await describePlaces(call, reach, decision.reached, audiences);
  const reasons = decision.reasons.map((reason) => withSources(reason, sources));
  const { basis, ...why } = describeReasons(reasons, sources);
  const messages = decided.messages?.map(({ number, reach: own, outgoing, decision: ownDecision }) => {
    const [thread] = own.threads ?? [];
    const place = places[decision.reached.findIndex(({ id }) => id === own.conversations[0])];
    if (!place) throw new Error("A message reaches no conversation");
    const concern = concerns.find(({ conversation, ts }) => conversation === thread?.conversation && ts === thread.ts);
    const reasons = describeReasons(holdsIn(ownDecision), sources);
    return { number, place, concern: concern?.shown, text: outgoing?.text, ...reasons };
  });
  return {
    about: preview.about,
    excerpt: preview.excerpt,
    concerns: concerns.map(({ shown }): Held["concerns"][number] => shown),
    places: places.map(({ name, audience }) => ({
      name: preview.where ?? name,
      audience: preview.audience ?? audience,
    })),
    messages,
    ...why,
    offers: offersFor(call.agent, reasons, reach, { places: places.map(({ name }) => name), sources }),
    basis: { ...basis, audiences, messages: concerns.flatMap(({ basis }) => basis ?? []) },
  } satisfies Partial<Held>;
}

/** What a held write stores, and what its card and page show. */
export async function describeWrite(decided: Decided<AnyWriteTool>, preview: Preview, windowMs: number): Promise<Held> {
  const { call, tool, args, plan, reach, outgoing } = decided;
  const { agent, identity } = call;
  const described = await describeDecision(decided, preview);
  const shownElsewhere = ["as", ...(described.concerns.length > 0 ? MESSAGE_ARGUMENTS : [])];
  const given = Object.entries(preview.slackArguments ?? args).filter(([name]) => !shownElsewhere.includes(name));
  const others = given.filter(([, value]) => value !== outgoing?.text);
  // The main text has a box of its own. Where another argument has the same words, neither is left out.
  const listed = given.length - others.length > 1 ? given : others;
  return {
    tool: tool.name,
    identity,
    plan,
    windowMs,
    client: inline(agent.connection.name),
    shownTool: reach.slackTool ? `${inline(reach.slackTool)} (Slack's own)` : tool.name,
    shownArguments: JSON.stringify({ ...Object.fromEntries(listed), ...preview.abridged }, null, 1),
    text: outgoing?.text,
    sentAs: identity === "bot" ? "the bot" : `you (${inline(agent.member?.name ?? "")})`,
    ...described,
    editable: tool.revise !== undefined && outgoing?.text !== undefined,
  };
}
