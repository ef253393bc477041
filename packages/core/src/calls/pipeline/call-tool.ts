import type { Identity } from "@belay/db";
import { type Agent, type Core, pageUrl, perCore } from "../../platform/core/core.ts";
import { commitEntry } from "../../platform/ledger/commit.ts";
import { identitiesOf, standingRefusal } from "../../policy/decide/standing.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { tokenOf } from "../../tenancy/tokens/store.ts";
import { type Reply, say, type Tool } from "../contract/tool.ts";
import { parseArguments } from "../contract/arguments.ts";
import { Call, type CallOptions, Refusal } from "../contract/call.ts";
import { recordOnDelivery } from "../results/delivery.ts";
import { explain } from "../results/explain.ts";
import { countCall } from "./rate-limit.ts";
import { performRead } from "./read.ts";
import { announce, entryOf, reasonCode } from "../results/record.ts";
import { performWrite } from "./write.ts";

const underWayOf = perCore((): { calls: number; onIdle?(): void } => ({ calls: 0 }));

/**
 * The way of a call: resolve, decide, hold, run, filter, record, render. It never throws: a failure is a result that
 * says what to do next, and has its ledger row like any other.
 */
export async function takeCall(
  core: Core,
  agent: Agent,
  asked: Tool,
  raw: unknown,
  options?: CallOptions,
): Promise<Reply> {
  const call = new Call(core, agent, asked, options);
  const underWay = underWayOf(core);
  underWay.calls++;
  try {
    countCall(core, agent.connection.id);
    let tool = asked;
    let args = parseArguments(tool, raw);
    await admit(call, tool, args.as as Identity | undefined);
    const other = tool.redirect?.(args);
    if (other) {
      tool = other.tool;
      call.tool = tool;
      args = parseArguments(tool, other.args);
      await admit(call, tool, args.as as Identity | undefined);
    }
    const { receipt, ...reply } =
      tool.access === "write"
        ? await performWrite(call, tool, args)
        : await performRead(call, tool, await tool.resolve(call, args));
    recordOnDelivery(call, receipt);
    return reply;
  } catch (error) {
    return await fail(call, error);
  } finally {
    if (--underWay.calls === 0) underWay.onIdle?.();
  }
}

/** Resolves once no call is under way, even one whose client has hung up. For the one drain of a gateway. */
export function callsEnded(core: Core): Promise<void> {
  const underWay = underWayOf(core);
  return new Promise((resolve) => {
    underWay.onIdle = resolve;
    if (underWay.calls === 0) resolve();
  });
}

/** Picks the identity, and turns away a call that could not be allowed anywhere before it costs a Slack request. */
async function admit(call: Call, tool: Tool, given: Identity | undefined): Promise<void> {
  const usable = identitiesOf(call.agent).filter((identity) => tool.identities.includes(identity));
  const [only = tool.identities[0] ?? "bot"] = usable;
  call.identity = given ?? (usable.length > 1 ? "me" : only);
  const refusal = standingRefusal(call.agent, { tool: tool.name, level: tool.level, identity: call.identity });
  if (refusal) throw new Refusal(refusal);
  if (!tool.identities.includes(call.identity)) {
    throw new Problem("wrong_identity", `${tool.name} works only as "${tool.identities[0]}". Leave "as" out.`, "as");
  }
  if (tool.access === "write" && !tool.asAuthor && !given && usable.length > 1) {
    const text = 'Say who sends this: as: "me" for words in the user\'s own name, or as: "bot" for the agent\'s own.';
    throw new Problem("which_identity", text, "as");
  }
  // A tool that acts as a thing's author does not know yet whose token it needs.
  if (tool.access === "write" && tool.asAuthor) return;
  if (call.identity === "bot" || !call.member || (tool.access === "read" && tool.local)) return;
  const token = await tokenOf(call.core, call.workspace.id, call.member.id);
  if (!token?.level) {
    const link = pageUrl(call.core, call.workspace);
    throw new Problem("no_me", `Your Slack account is not connected, or its sign-in has ended. Connect it at ${link}`);
  }
}

async function fail(call: Call, error: unknown): Promise<Reply> {
  const { code, text } = explain(call, error);
  const entry = entryOf(call, "failed");
  entry.reasons = [code];
  if (error instanceof Refusal) {
    Object.assign(entry, { outcome: "refused", decision: "refuse", reasons: [reasonCode(error.reason)] });
  }
  // The words below hold nothing from Slack's messages, so they may leave even when the row cannot be written.
  await commitEntry(call.core, entry).catch((fault) =>
    call.core.log.warn({ error: loggable(fault) }, "ledger row lost"),
  );
  announce(call, entry.outcome);
  const word = error instanceof Refusal ? "Refused" : "Failed";
  return { ...say(`[${word}, as ${call.identity}] ${text}`), isError: true };
}
