import { SlackError } from "@belay/slack";
import { certainFailure } from "../../policy/decide/posting.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import type { Decision, Reason } from "../../policy/decide/types.ts";
import type { Decided, DecidedMessage, Resolved } from "../contract/steps.ts";
import { isPending } from "../contract/tool.ts";
import { stoppedBy } from "../results/stopped-by.ts";

export const holdsIn = ({ verdict, reasons }: Decision) => (verdict === "hold" ? reasons : []);

function union<Value>(lists: (Value[] | undefined)[]): Value[] | undefined {
  return lists.some(Boolean) ? [...new Set(lists.flatMap((list) => list ?? []))] : undefined;
}

/** The reasons of several messages as one list. A reason that only some of them have starts with their numbers. */
export function mergeReasons(messages: { number?: number; reasons: Reason[] }[]): Reason[] {
  const keyOf = ({ code, text, rule }: Reason) => `${code} ${rule} ${text}`;
  const distinct = new Map(messages.flatMap(({ reasons }) => reasons.map((reason) => [keyOf(reason), reason])));
  return [...distinct].map(([key, reason]) => {
    const having = messages.filter(({ reasons }) => reasons.some((one) => keyOf(one) === key));
    const same = having.flatMap(({ reasons }) => reasons.filter((one) => keyOf(one) === key));
    const numbers = `Message${having.length > 1 ? "s" : ""} ${having.map(({ number }) => number).join(", ")}`;
    return {
      ...reason,
      text: having.length < messages.length ? `${numbers}: ${reason.text}` : reason.text,
      sources: union(same.map(({ sources }) => sources)),
      unfingerprinted: union(same.map(({ unfingerprinted }) => unfingerprinted)),
      quotations: union(same.map(({ quotations }) => quotations)),
    };
  });
}

/**
 * Decides a call. Where it has several different messages, each is decided for its own text and destination: one that
 * is refused stops them all, and one that is held holds them all.
 */
export async function decideMessages(
  resolved: Omit<Resolved, "args">,
): Promise<Pick<Decided, "decision" | "messages">> {
  const { call, tool, plan } = resolved;
  const parts = tool.access === "write" ? tool.parts?.(plan)?.filter(isPending) : undefined;
  if (parts?.length === 0) return { decision: { verdict: "allow", reasons: [], reached: [] } };
  if (tool.access !== "write" || !parts?.[0]?.number)
    return { decision: await call.decideWhole({ outgoing: resolved.outgoing, ...resolved.reach }) };

  const messages: DecidedMessage[] = [];
  // One at a time, so that the ledger row of a refusal names the message that was refused.
  for (const { number = 0, plan: own } of parts) {
    const [reach, outgoing] = [tool.reach(own), tool.outgoing?.(own)];
    const decision = await call.decideWhole({ ...reach, outgoing }).catch((error) => {
      // An approved write waits out a fault at Slack, which it knows by its error.
      if (error instanceof SlackError) throw error;
      return stoppedBy(call, `message ${number}`)(error);
    });
    messages.push({ number, reach, outgoing, decision });
  }
  const held = messages.some(({ decision }) => decision.verdict === "hold");
  // `decide` leaves a message that is not held to Slack, but this one would be on a card.
  for (const { number, reach, outgoing, decision } of held ? messages : []) {
    if (decision.verdict === "hold") continue;
    const policyCase = await call.caseOf({ ...reach, outgoing });
    const [failure] = decision.reached.flatMap((conversation) => certainFailure(policyCase, conversation) ?? []);
    if (failure) stoppedBy(call, `message ${number}`)(new Refusal(failure));
  }
  const reasons = mergeReasons(
    messages.map(({ number, decision }) => ({ number, reasons: held ? holdsIn(decision) : decision.reasons })),
  );
  const reached = new Map(messages.flatMap(({ decision }) => decision.reached.map((one) => [one.id, one])));
  return { messages, decision: { verdict: held ? "hold" : "allow", reasons, reached: [...reached.values()] } };
}
