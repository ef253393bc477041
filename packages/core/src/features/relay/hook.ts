import type { CallOptions } from "../../calls/contract/call.ts";
import { inFlight } from "../../calls/pipeline/in-flight.ts";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { HOOK } from "./arguments.ts";
import { AT_KEYBOARD, WHILE_AWAY } from "./events.ts";
import { relayAgent } from "./switches.ts";

/** The tool that coding agents' hooks call. It is in no tool list, so no model sees it. */
export const HOOK_TOOL = "belay_hook";

/** Whether a hook of this agent may be held, and so needs a stream that is kept alive. */
export const mayHoldHook = (agent: AgentConnection) => relayAgent(agent)?.member.away === true;

/** Gives a hook's output. Whatever goes wrong, that is `{}`: no decision, so the client's own prompt stands. */
export async function answerHook(
  core: Core,
  caller: AgentConnection,
  args: unknown,
  options: CallOptions,
): Promise<object> {
  const hook = HOOK.safeParse(args).data;
  if (!hook) throw new Problem("bad_arguments", "A hook needs `event` and `session`. Install the relay again.");
  const agent = relayAgent(caller);
  const handlers = agent?.member.away ? WHILE_AWAY : AT_KEYBOARD;
  if (!agent || !Object.hasOwn(handlers, hook.event)) return {};
  try {
    return (await inFlight(core, async () => handlers[hook.event]?.({ ...hook, core, agent, options }))) ?? {};
  } catch (error) {
    core.log.warn({ error: loggable(error) }, "a hook was left to the keyboard");
    return {};
  }
}
