import { inline } from "@belay/markdown";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool, Preview } from "../contract/tool.ts";
import { describePlaces, readAudience } from "./audience.ts";
import { messagesConcerned } from "./concerned.ts";
import type { Held } from "./held.ts";
import { offersFor } from "./offers.ts";
import { nameSources, withSources } from "./sources.ts";

const MESSAGE_ARGUMENTS = ["messageTs", "threadTs"];

/** A write as it was decided. Its arguments are not kept while it is held, but all of this is. */
export type DecidedWrite = Omit<Decided<AnyWriteTool>, "args">;

/** The part of a held write that depends on how things stand: where it goes, who will see it, and why it is held. */
export async function describeDecision(decided: DecidedWrite, preview: Preview) {
  const { call, reach, outgoing, decision } = decided;
  const [audiences, sources, concerns] = await Promise.all([
    Promise.all(decision.reached.map((conversation) => readAudience(call, conversation, outgoing !== undefined))),
    nameSources(call, decision.reasons),
    messagesConcerned(decided),
  ]);
  const places = await describePlaces(call, reach, decision.reached, audiences);
  const reasons = decision.reasons.map((reason) => withSources(reason, sources));
  const quotations = reasons.flatMap(({ quotations = [] }) => quotations);
  return {
    about: preview.about,
    excerpt: preview.excerpt,
    concerns,
    places: places.map(({ name, audience }) => ({
      name: preview.where ?? name,
      audience: preview.audience ?? audience,
    })),
    reasons: reasons.map(({ code, text, sources }) => ({ code, text, sources })),
    quotations: quotations.flatMap(({ passage, source }) =>
      passage ? { passage, source: sources.get(source) ?? source } : [],
    ),
    offers: offersFor(call.agent, reasons, reach, { places: places.map(({ name }) => name), sources }),
    basis: { audiences, quotations },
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
