import type { Channel, Message } from "@belay/sandbox";
import { type Client, expectIn } from "./client.ts";
import type { Slack } from "./slack.ts";

/** Asks the caller's member a question, and gives it once it is in their DM. The call is still waiting. */
export async function ask(slack: Slack, client: Client, dm: Channel, args: Record<string, unknown>) {
  const posted = slack.faults.add({ method: "chat.postMessage", kind: "hold" });
  const result = client.call("ask_on_slack", args);
  await Promise.race([posted.reached, result]);
  posted.release();
  const question: Message = dm.messages.at(-1);
  expectIn(JSON.stringify(question.json), String(args.question));
  return { question, result };
}

/** Calls `slack_wait`, and gives its result's promise once its first notice of progress shows that it is waiting. */
export async function startWait(client: Pick<Client, "call">, args: Record<string, unknown>) {
  let result: Promise<string>;
  await new Promise((resolve, reject) => {
    result = client.call("slack_wait", args, resolve);
    result.then(resolve, reject);
  });
  return { result };
}
