import type { WebClientOptions } from "@slack/web-api";
import type { Dispatcher } from "undici";
import type { Budget } from "../budget/budget.ts";
import type { RequestContext } from "../types.ts";
import { createClient } from "./client.ts";
import type { AnswerOf, ArgumentList, Method } from "./method-types.ts";
import { callsPerMinute, isWrite, limitOf } from "./methods.ts";
import { jsonResponse, SAFE_OPTIONS } from "./sdk.ts";

export type Call = <M extends Method>(
  context: RequestContext,
  method: M,
  ...args: ArgumentList<M>
) => Promise<AnswerOf<M>>;

export function createCall(url: string, dispatcher: Dispatcher, budget: Budget): Call {
  const send = createClient(url, dispatcher);
  const { flights } = budget;

  return function call<M extends Method>(context: RequestContext, method: M, ...[given]: ArgumentList<M>) {
    const args: Record<string, unknown> = { ...(given as object) };
    const write = isWrite(method);
    const run = () =>
      budget.run(context, {
        method,
        write,
        limit: limitOf(method, args),
        perMinute: callsPerMinute(method),
        send: (timeoutMs) => send({ method, write, token: context.token, args, timeoutMs }) as Promise<AnswerOf<M>>,
      });
    if (write) return run().finally(() => flights.forget(context.workspace));
    return flights.share(context, method, JSON.stringify(args), run, structuredClone);
  };
}

/** A caller for Belay's own dealings with Slack, such as OAuth, where no member's call sets the deadline. */
export function ownCaller(workspace: string, token = ""): RequestContext {
  return { token, workspace, member: "belay", deadline: performance.now() + 15_000 };
}

/** Options that send the calls of an SDK's own WebClient through `call`. */
export function clientOptionsVia(call: Call, workspace: string): WebClientOptions {
  return {
    ...SAFE_OPTIONS,
    slackApiUrl: "/",
    async fetch(target, init) {
      const token = init?.headers?.Authorization?.replace("Bearer ", "");
      const args = Object.fromEntries(new URLSearchParams(String(init?.body)));
      return jsonResponse(await call(ownCaller(workspace, token), String(target).slice(1) as Method, args));
    },
  };
}
