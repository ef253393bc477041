import { type AgentConnection, answerHook, type Core, Problem } from "@belay/core";

/** A hook's output is the text of its tool's result. */
export async function callHook(
  core: Core,
  agent: AgentConnection,
  ...call: [unknown, Parameters<typeof answerHook>[3]]
) {
  const result = (text: string) => ({ content: [{ type: "text" as const, text }] });
  try {
    return result(JSON.stringify(await answerHook(core, agent, ...call)));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { ...result(error.message), isError: true };
  }
}
