import { inline } from "@belay/markdown";
import { allowanceFor } from "../../policy/decide/holds.ts";
import { identitiesOf } from "../../policy/decide/standing.ts";
import type { Reach, Reason } from "../../policy/decide/types.ts";
import { UNKNOWN_SOURCE } from "../../policy/decide/types.ts";
import { conversationFacts } from "../../tenancy/directory/facts.ts";
import { personFacts } from "../../tenancy/directory/people.ts";
import type { Conversation } from "../../tenancy/directory/types.ts";
import type { Call } from "../contract/call.ts";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool, Preview } from "../contract/tool.ts";
import { placeName } from "../conversations/places.ts";
import type { Held } from "./held.ts";

const SOURCES_NAMED = 8;

/** What a held write stores, and what its card and page show. */
export async function describeWrite(decided: Decided<AnyWriteTool>, preview: Preview, windowMs: number): Promise<Held> {
  const { call, tool, args, plan, reach, outgoing, decision } = decided;
  const { agent, identity } = call;
  const places = await Promise.all(decision.reached.map((conversation) => destinationName(call, conversation)));
  const given = preview.slackArguments ?? args;
  const others = Object.entries(given).filter(([name, value]) => name !== "as" && value !== outgoing?.text);
  return {
    tool: tool.name,
    identity,
    plan,
    windowMs,
    client: inline(agent.connection.name),
    shownTool: reach.slackTool ? `${inline(reach.slackTool)} (Slack's own)` : tool.name,
    shownArguments: JSON.stringify({ ...Object.fromEntries(others), ...preview.abridged }, null, 1),
    text: outgoing?.text,
    about: preview.about,
    sentAs: identity === "bot" ? "the bot" : `you (${inline(agent.member?.name ?? "")})`,
    where: places.join(", ") || (reach.reach === "unknown" ? "Belay cannot tell" : "no conversation"),
    audience: await audienceOf(call, reach, decision.reached),
    reasons: await Promise.all(decision.reasons.map((reason) => withSources(call, reason))),
    waivers: decision.reasons.flatMap((reason) => allowanceFor(agent, reason, reach) ?? []),
    editable: tool.revise !== undefined && outgoing?.text !== undefined,
  };
}

async function destinationName(call: Call, conversation: Conversation): Promise<string> {
  const { kind, user } = conversation;
  const other = kind === "dm" && user ? await personFacts(call.core, call, user) : undefined;
  return `${await placeName(call, conversation)}${other?.guest ? " (guest)" : ""}`;
}

async function sizeOf(call: Call, { id, kind, size, user }: Conversation): Promise<number | undefined> {
  if (kind === "dm") return call.identity === "bot" || user === call.member?.slackUserId ? 1 : 2;
  if (size !== undefined) return size;
  const asked = call.slack.call("conversations.info", {
    channel: id,
    include_num_members: true,
  });
  return (await asked.catch(() => undefined))?.channel.num_members;
}

async function audienceOf(call: Call, reach: Reach, reached: Conversation[]): Promise<string> {
  const sizes = await Promise.all(reached.map((conversation) => sizeOf(call, conversation)));
  if (reach.reach === "unknown" || sizes.includes(undefined)) return "an unknown number of people";
  const people = sizes.reduce((sum: number, size) => sum + (size ?? 0), 0) || 1 + (reach.people?.length ?? 0);
  const anyone = reached.some(({ kind }) => kind === "public") ? ", and anyone in the workspace who looks" : "";
  return `${people} ${people === 1 ? "person" : "people"}${anyone}`;
}

/** Names the private conversations that the leak guard is worried about. */
async function withSources(call: Call, { code, text, sources }: Reason): Promise<Held["reasons"][number]> {
  if (!sources) return { code, text };
  const ids = sources.filter((source) => source !== UNKNOWN_SOURCE).slice(0, SOURCES_NAMED);
  const names = new Map(ids.map((id) => [id, id]));
  for (const identity of identitiesOf(call.agent)) {
    const unnamed = ids.filter((id) => names.get(id) === id);
    const found = await conversationFacts(call.core, call.as(identity), unnamed).catch(() => []);
    for (const [id, conversation] of found) names.set(id, await placeName(call, conversation));
  }
  const named = [...names.values()];
  if (sources.includes(UNKNOWN_SOURCE)) named.push("results from Slack's MCP server that may have been private");
  if (sources.length > named.length) named.push(`${sources.length - named.length} more`);
  return { code, text: `${text.slice(0, -1)}: ${named.join(", ")}.` };
}
