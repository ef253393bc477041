import type { CallOptions } from "../../calls/contract/call.ts";
import { inFlight } from "../../calls/pipeline/in-flight.ts";
import { countCall } from "../../calls/pipeline/rate-limit.ts";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { HOOK } from "./arguments.ts";
import { AT_KEYBOARD, WHILE_AWAY } from "./events.ts";
import { recordRefusedHook } from "./record.ts";
import { relayAgent, relayIsOn, relayRefusal } from "./switches.ts";

/** The events at which an agent needs its member. */
const PROMPTS = ["PermissionRequest", "PreToolUse", "Stop", "StopFailure"];

/** Whether a hook of this agent may be held, and so needs a stream that is kept alive. */
export const mayHoldHook = (agent: AgentConnection) => relayAgent(agent)?.member.away === true;

/** Both clients show a `systemMessage` at the keyboard, so a member learns before going away that nothing would come. */
async function explainRefusal(core: Core, caller: AgentConnection, event: string): Promise<object | undefined> {
  const { workspace, member, connection } = caller;
  const refusal = member && relayIsOn({ workspace, member }) && relayRefusal(caller);
  if (!refusal || !PROMPTS.includes(event)) return undefined;
  if (member.away) {
    countCall(core, connection.id);
    await recordRefusedHook(core, caller, refusal.code);
  }
  return { systemMessage: `Belay sends nothing to Slack from here. ${refusal.text}` };
}

/** Gives a hook's output. Whatever goes wrong, that is `{}`: no decision, so the client's own prompt stands. */
export async function answerHook(
  core: Core,
  caller: AgentConnection,
  args: unknown,
  { userAgent, ...options }: CallOptions & { userAgent?: string },
): Promise<object> {
  const hook = HOOK.safeParse(args).data;
  if (!hook) throw new Problem("bad_arguments", "A hook needs `event` and `session`. Install the relay again.");
  const agent = relayAgent(caller);
  const handlers = agent?.member.away ? WHILE_AWAY : AT_KEYBOARD;
  const handle = Object.hasOwn(handlers, hook.event) ? handlers[hook.event] : undefined;
  const answer = async () =>
    agent ? handle?.({ ...hook, core, agent, options, userAgent }) : explainRefusal(core, caller, hook.event);
  try {
    return (await inFlight(core, answer)) ?? {};
  } catch (error) {
    core.log.warn({ error: loggable(error) }, "a hook was left to the keyboard");
    return {};
  }
}
