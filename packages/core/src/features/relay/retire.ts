import { type RelayRun, tickets } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { contentOf } from "../../calls/tickets/store.ts";
import { noteOnTickets } from "../../calls/tickets/transitions.ts";
import type { Core } from "../../platform/core/core.ts";
import type { Hook } from "./arguments.ts";
import type { Prompt } from "./prompt.ts";
import { QUESTION_TOOLS, questionsIn } from "./questions.ts";
import { findRun } from "./runs.ts";
import { isRecord } from "./show.ts";
import { answerOf, ofRun, openTickets, RELAY_TICKET, release } from "./tickets.ts";

/**
 * Claude Code gives a prompt no ID. So after a call its hook reports the tool, the subagent and, for these tools, one
 * field of the input. A command is known by its description, since the command itself can hold a file's content.
 */
export const TARGET_FIELDS: Record<string, string[]> = {
  description: ["Bash", "PowerShell"],
  file_path: ["Read", "Write", "Edit"],
  notebook_path: ["NotebookEdit"],
  path: ["Glob", "Grep"],
  url: ["WebFetch"],
};

const fieldOf = (tool: string) => Object.keys(TARGET_FIELDS).find((field) => TARGET_FIELDS[field]?.includes(tool));

const targetOf = ({ core, tool, subagent }: Hook, target: unknown) =>
  core.vault.fingerprint(JSON.stringify([tool, subagent, target]));

/** The hooks of version 0.2.0 report a finished call's whole input. Answers are added to that of a question. */
function callOf({ core, tool, input }: Hook): string {
  const questions = QUESTION_TOOLS.includes(tool) && questionsIn(input)?.map(({ question }) => question);
  const sorted = (_: string, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return core.vault.fingerprint(JSON.stringify([tool, questions || input], sorted));
}

export function aboutCall(hook: Hook) {
  const field = fieldOf(hook.tool);
  const target = field ? isRecord(hook.input) && hook.input[field] : "";
  // Without its field a call cannot be told from others, so its card stays until the turn ends.
  const known = !field || Boolean(target);
  return { target: known ? targetOf(hook, target) : undefined, call: callOf(hook), subagent: hook.subagent !== "" };
}

/** The run's open tickets, with their prompts. */
export async function waitingIn({ core, agent, session }: Hook) {
  const run = await findRun(core, agent, session);
  const open = run ? await openTickets(core, run.workspaceId, ofRun(run)) : [];
  return Promise.all(open.map(async (ticket) => ({ ticket, prompt: await contentOf<Prompt>(core, ticket) })));
}

/** Retires what the main agent was waiting for. A subagent's prompt is still open at the keyboard. */
export async function retireTurn(hook: Hook): Promise<undefined> {
  for (const { ticket, prompt } of await waitingIn(hook))
    if (!prompt.subagent) await release(hook.core, ticket, "keyboard");
}

/**
 * Whether a finished call is one that was allowed from Slack, rather than a like one that still waits. Each such ticket
 * accounts for one call, and `repliesShown` says that it has.
 */
async function wasAllowedInSlack(core: Core, run: RelayRun, isIt: (prompt: Prompt) => boolean): Promise<boolean> {
  const unaccounted = and(ofRun(run), eq(tickets.state, "done"), eq(tickets.repliesShown, 0));
  const relayed = and(eq(tickets.workspaceId, run.workspaceId), eq(tickets.kind, RELAY_TICKET));
  for (const ticket of await core.db.select().from(tickets).where(and(relayed, unaccounted))) {
    const answer = await answerOf(core, ticket);
    if (!answer || !("allow" in answer && answer.allow) || !isIt(await contentOf(core, ticket))) continue;
    const claimed = await noteOnTickets(core.db, and(eq(tickets.id, ticket.id), unaccounted), { repliesShown: 1 });
    if (claimed.length > 0) return true;
  }
  return false;
}

/** Retires the card of a call that has finished. Where it could be one of several, they all stay. */
export async function retireCall(hook: Hook, run: RelayRun): Promise<undefined> {
  const { core, input } = hook;
  const [field, hash] =
    input === undefined ? (["target", targetOf(hook, hook.target)] as const) : (["call", callOf(hook)] as const);
  const isIt = (prompt: Prompt) => prompt[field] === hash;
  if (await wasAllowedInSlack(core, run, isIt)) return;
  const [answered, ...others] = (await waitingIn(hook)).filter(({ prompt }) => isIt(prompt));
  if (answered && (others.length === 0 || field === "call")) await release(core, answered.ticket, "keyboard");
}
