import { type Receipt, receipts } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, desc, eq, gte, inArray, ne, sql } from "drizzle-orm";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { writeToolNamed } from "../../calls/contract/catalog.ts";
import { type AnyWriteTool, say, writeTool } from "../../calls/contract/tool.ts";
import { timeOf, word } from "../../calls/conversations/fields.ts";
import { receiptsOf } from "../../calls/receipts/idempotency.ts";
import { markUndone, partsOf } from "../../calls/receipts/parts.ts";
import { explain } from "../../calls/results/explain.ts";
import { timesLine } from "../../calls/results/times.ts";
import { pageUrl } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { approvalOf } from "../../policy/decide/standing.ts";
import { changedSince, describeChanges } from "../sending/message-changes.ts";
import { inspectStep, type Step } from "../sending/undo-step.ts";

const AT_ONCE = 50;
const LOOKED_AT = 200;

const stepReach = (step: Step) => ({
  identity: step.identity,
  // Withdrawing a question or cancelling a scheduled message shows nobody anything, wherever it stands.
  conversations: step.conversation && !step.undo?.ticket && !step.undo?.scheduled ? [step.conversation] : [],
  act: "undo" as const,
});

function whyNot(receipt: Receipt): string | undefined {
  if (receipt.state === "undone") return "it has already been undone";
  if (receipt.state === "failed") return "it never happened";
  if (receipt.state === "held") return "it has not been done; cancel its ticket with slack_wait";
  if (receipt.state !== "sent") return "its outcome is unknown; look for it in the conversation";
  return receipt.undo ? undefined : `Belay cannot reverse this ${receipt.tool}`;
}

async function receiptsFor(call: Call, args: { receipt?: string; since?: string }): Promise<Receipt[]> {
  if ((args.receipt === undefined) === (args.since === undefined)) {
    throw new Problem("bad_arguments", 'Give either "receipt" (rcp_…) or "since" (such as 10m).');
  }
  const which = args.since
    ? and(
        eq(receipts.connectionId, call.agent.connection.id),
        gte(receipts.at, timeOf(call, "since", args.since, "past", "start").ms),
        inArray(receipts.state, ["sent", "unknown", "running", "held"]),
        ne(receipts.tool, "slack_undo"),
        sql`${receipts.undo}->>'parts' is null`,
      )
    : eq(receipts.id, args.receipt?.toLowerCase() ?? "");
  const found = await call.core.db
    .select()
    .from(receipts)
    .where(and(receiptsOf(call.agent), which))
    .orderBy(desc(receipts.at), desc(receipts.id))
    .limit(LOOKED_AT);
  // A write to several places is taken back place by place. A span of time holds those receipts already.
  if (found[0]) return args.since ? found : partsOf(call.core, found[0]);
  throw new Problem(
    "no_receipt",
    args.since ? "This connection has done nothing since then." : "You have no such receipt.",
  );
}

/** Deleting what people have changed needs a person's approval, which mode `never` cannot ask for. */
async function stepFor(call: Call, { id, tool, identity, conversation, undo, summary }: Receipt): Promise<Step> {
  const planned = { id, tool, identity, conversation, undo, summary };
  await call.require(stepReach(planned));
  const step = await inspectStep(call.with({ identity }), planned);
  const changes = describeChanges(step.changes);
  if (!changes || approvalOf(call.agent) !== "never") return step;
  const where = call.member ? `at ${pageUrl(call.core, call.workspace, "/activity")}` : "in Slack";
  throw new Refusal({ code: "changed", text: `That message ${changes}, so a person must take it back, ${where}` });
}

function stepLine({ summary, changes }: Step): string {
  const described = describeChanges(changes);
  return `• ${summary}${described && ` Since then it ${described}, and it would still be deleted.`}`;
}

export const undoTool: AnyWriteTool = writeTool({
  name: "slack_undo",
  title: "Undo",
  description: "Take back one receipt, or all this connection did since a time. Lists what it cannot.",
  input: z.object({ receipt: word.optional(), since: word.optional() }),
  identities: ["bot", "me"],
  scopes: ["chat:write", "files:write", "reactions:write"],

  destructive: true,
  // "since 10m" must take in what has been done in between.
  repeatable: true,
  async resolve(call, args) {
    const found = await receiptsFor(call, args);
    const left = found.flatMap((receipt) => (whyNot(receipt) ? [`${receipt.id}: ${whyNot(receipt)}`] : []));
    if (found.length === LOOKED_AT) left.push(`any before the newest ${LOOKED_AT}: they were not looked at`);
    const steps: Step[] = [];
    let refusal: unknown;
    for (const receipt of found.filter((receipt) => !whyNot(receipt))) {
      if (steps.length === AT_ONCE) {
        left.push(`earlier ones: a call takes back ${AT_ONCE} at most, so call again`);
        break;
      }
      try {
        steps.push(await stepFor(call, receipt));
      } catch (error) {
        refusal ??= error;
        left.push(`${receipt.id}: ${explain(call.with({ identity: receipt.identity }), error).text}`);
      }
    }
    if (!steps[0]) throw refusal ?? new Problem("cannot_undo", `Nothing can be taken back.\n${left.join("\n")}`);
    return { steps, left, since: timesLine(call) };
  },
  author: ({ steps }) => steps[0]?.identity ?? "bot",
  // Each step is decided again as it runs, under its own identity. This is the whole, under the first step's.
  reach: ({ steps }) => ({
    conversations: [
      ...new Set(
        steps.filter((step) => step.identity === steps[0]?.identity).flatMap((step) => stepReach(step).conversations),
      ),
    ],
    act: steps.some((step) => describeChanges(step.changes)) ? "delete" : "undo",
  }),
  preview: ({ steps }) => ({ about: `It takes back:\n${steps.map(stepLine).join("\n")}` }),
  async recheck(call, plan) {
    const steps: Step[] = [];
    const left = [...plan.left];
    for (const step of plan.steps) {
      const fresh = await inspectStep(call.with({ identity: step.identity }), step);
      if (!changedSince(step.changes ?? {}, fresh.changes ?? {})) steps.push(fresh);
      else left.push(`${step.id}: its message changed while this waited: it ${describeChanges(fresh.changes)}`);
    }

    return { ...plan, steps, left };
  },
  async run(whole, { steps, left, since }) {
    const done: string[] = [];
    const failed: string[] = [];
    let lost: unknown;
    let unchecked = false;
    for (const step of steps) {
      const call = whole.with({ identity: step.identity });
      try {
        await call.require(stepReach(step));
        const did = await writeToolNamed(call.core, step.tool).undo?.(call, step.undo ?? {});
        done.push(`${step.id}: ${did}, as ${step.identity}${step.caveat ? `; ${step.caveat}` : ""}`);
        unchecked ||= step.caveat !== undefined;
        await markUndone(call.core, step.id);
      } catch (error) {
        const unknown = error instanceof SlackError && error.unknown;
        if (unknown) lost = error;
        failed.push(`${step.id}: ${unknown ? "Slack's answer was lost; undo it again" : explain(call, error).text}`);
      }
    }

    const rest = [...failed, ...left];
    if (done.length === 0) throw lost ?? new Problem("cannot_undo", `Nothing was taken back.\n${rest.join("\n")}`);
    return {
      unchecked,
      summary: `Took back ${done.length}${rest.length > 0 ? `, and could not take back ${rest.length}` : ""}.`,
      more: say(since, ...done.map((line) => `[Undone ${line}]`), ...rest.map((line) => `[Not undone ${line}]`))
        .content,
    };
  },
});
