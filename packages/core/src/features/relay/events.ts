import { z } from "zod";
import type { CallOptions } from "../../calls/contract/call.ts";
import { plain } from "../../calls/conversations/blocks.ts";
import { countCall } from "../../calls/pipeline/rate-limit.ts";
import { contentOf } from "../../calls/tickets/store.ts";
import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { offerAway } from "./away.ts";
import { ask, type Hold, relayBot } from "./hold.ts";
import type { Prompt } from "./prompt.ts";
import { askQuestions, questionsIn } from "./questions.ts";
import { findRun, openRun, postInRun, projectOf } from "./runs.ts";
import { isRecord, shown, showPermission } from "./show.ts";
import type { RelayAgent } from "./switches.ts";
import { ofRun, openTickets, release } from "./tickets.ts";

const MESSAGE_CHARACTERS = 8000;
const QUESTION_TOOLS = ["AskUserQuestion", "request_user_input"];
/** Left of the client's timeout, for the hook to return in. */
const MARGIN_MS = 5 * SECOND;

const text = z.string().catch("");

/** Claude Code turns every placeholder into a string, and Codex keeps its type. */
function fromJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

/** The arguments that the plugin and the configuration give the hook tool. */
export const HOOK = z.object({
  event: z.string(),
  session: z.string().min(1).max(200),
  folder: text,
  tool: text,
  input: z.unknown().optional().transform(fromJson),
  message: text,
  subagent: text,
  /** The hook's timeout at the client. */
  seconds: z.coerce.number().min(1).max(86_400).catch(60),
});

interface Hook extends z.output<typeof HOOK> {
  core: Core;
  agent: RelayAgent;
  options: CallOptions;
}

async function holdOf(hook: Hook): Promise<Hold> {
  const { core, agent, options } = hook;
  const until = core.now() + hook.seconds * SECOND - MARGIN_MS;
  countCall(core, agent.connection.id);
  return { core, agent, options, until, run: await openRun(core, agent, relayBot(core, agent), hook) };
}

/** Neither client gives a prompt an ID, so a call is known by its input. Answers are added to that of a question. */
function callOf({ core, tool, input }: Hook): string {
  const questions = QUESTION_TOOLS.includes(tool) && questionsIn(input)?.map(({ question }) => question);
  const sorted = (_: string, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return core.vault.fingerprint(JSON.stringify([tool, questions || input], sorted));
}

const aboutCall = (hook: Hook) => ({ call: callOf(hook), subagent: hook.subagent !== "" });

/** The run's open tickets, with their prompts. */
async function waitingIn({ core, agent, session }: Hook) {
  const run = await findRun(core, agent, session);
  const open = run ? await openTickets(core, run.workspaceId, ofRun(run)) : [];
  return Promise.all(open.map(async (ticket) => ({ ticket, prompt: await contentOf<Prompt>(core, ticket) })));
}

/** Retires what the main agent was waiting for. A subagent's prompt is still open at the keyboard. */
async function retireTurn(hook: Hook): Promise<undefined> {
  for (const { ticket, prompt } of await waitingIn(hook))
    if (!prompt.subagent) await release(hook.core, ticket, "keyboard");
}

async function retireCall(hook: Hook): Promise<undefined> {
  const waiting = await waitingIn(hook);
  const call = waiting.length > 0 && callOf(hook);
  const answered = waiting.find(({ prompt }) => prompt.call === call);
  if (answered) await release(hook.core, answered.ticket, "keyboard");
}

/** Says that the agent is stuck at something that no reply can get it past. */
async function tellStuck(hook: Hook, what: string): Promise<undefined> {
  const { core, agent, run } = await holdOf(hook);
  const blocks = [what, shown(hook.message, 2500)]
    .filter(Boolean)
    .map((part) => ({ type: "section", text: plain(part) }));
  await postInRun(relayBot(core, agent), run, { text: `<@${run.person}> ${what}`, blocks });
}

async function decide(hook: Hook): Promise<object | undefined> {
  const { tool, input, folder } = hook;
  const hold = await holdOf(hook);
  if (tool === "AskUserQuestion") {
    const answers = await askQuestions(hold, input, aboutCall(hook));
    return answers && { behavior: "allow", updatedInput: { ...(input as object), answers } };
  }
  const answer = await ask(hold, { ...showPermission(tool, input, folder), ...aboutCall(hook) });
  if (!answer || !("allow" in answer)) return undefined;
  if (!answer.allow) return { behavior: "deny", message: "The user denied this from Slack." };
  // Claude Code takes an answer to its plan dialog only together with the input.
  return { behavior: "allow", ...(tool === "ExitPlanMode" && { updatedInput: input }) };
}

type Handlers = Record<string, (hook: Hook) => Promise<object | undefined>>;

/** What each hook does while the member is away, and the output that it gives the client. */
export const WHILE_AWAY: Handlers = {
  async PermissionRequest(hook) {
    const decision = await decide(hook);
    return decision && { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
  },
  /** Codex lets no hook fill in its question's answer, so the answer is the reason for not asking again. */
  async PreToolUse(hook) {
    if (!QUESTION_TOOLS.includes(hook.tool)) return undefined;
    const answers = await askQuestions(await holdOf(hook), hook.input, aboutCall(hook));
    if (!answers) return undefined;
    const permissionDecisionReason = `The user has answered from Slack: ${JSON.stringify(answers)}`;
    return {
      hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
    };
  },
  async Stop(hook) {
    await retireTurn(hook);
    const answer = await ask(await holdOf(hook), { type: "finished", text: shown(hook.message, MESSAGE_CHARACTERS) });
    if (!answer || !("words" in answer)) return undefined;
    return { decision: "block", reason: `The user replied from Slack:\n\n${answer.words}` };
  },
  async StopFailure(hook) {
    await retireTurn(hook);
    return tellStuck(hook, "The agent has stopped on an error. It goes on only from the keyboard.");
  },
  async Notification(hook) {
    const waiting = await waitingIn(hook);
    return waiting.length > 0
      ? undefined
      : tellStuck(hook, "The agent is waiting at a prompt that Slack cannot answer.");
  },
  UserPromptSubmit: retireTurn,
  PostToolUse: retireCall,
  PostToolUseFailure: retireCall,
};

export const AT_KEYBOARD: Handlers = {
  async Notification({ core, agent, folder }) {
    await offerAway(core, agent, projectOf(folder));
    return undefined;
  },
};
