import { contentOf } from "../../calls/tickets/store.ts";
import type { Hook } from "./arguments.ts";
import type { Prompt } from "./prompt.ts";
import { QUESTION_TOOLS, questionsIn } from "./questions.ts";
import { findRun } from "./runs.ts";
import { isRecord } from "./show.ts";
import { ofRun, openTickets, release } from "./tickets.ts";

/** Neither client gives a prompt an ID, so a call is known by its input. Answers are added to that of a question. */
function callOf({ core, tool, input }: Hook): string {
  const questions = QUESTION_TOOLS.includes(tool) && questionsIn(input)?.map(({ question }) => question);
  const sorted = (_: string, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return core.vault.fingerprint(JSON.stringify([tool, questions || input], sorted));
}

export const aboutCall = (hook: Hook) => ({ call: callOf(hook), subagent: hook.subagent !== "" });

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

export async function retireCall(hook: Hook): Promise<undefined> {
  const waiting = await waitingIn(hook);
  const call = waiting.length > 0 && callOf(hook);
  const answered = waiting.find(({ prompt }) => prompt.call === call);
  if (answered) await release(hook.core, answered.ticket, "keyboard");
}
