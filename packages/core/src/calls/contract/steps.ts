import type { Decision, Outgoing, Reach } from "../../policy/decide/types.ts";
import type { Call } from "./call.ts";
import type { Tool } from "./tool.ts";

// What is known of a call after each step of the pipeline.

/** Its arguments are valid, and its identity is picked. */
export interface Parsed<T extends Tool = Tool> {
  call: Call;
  tool: T;
  args: Record<string, unknown>;
}

/** Its names, links and times have become IDs and absolute times. */
export interface Resolved<T extends Tool = Tool> extends Parsed<T> {
  plan: unknown;
  reach: Reach;
  outgoing: Outgoing | undefined;
}

/** One of several different messages of a call, decided for its own destination. */
export interface DecidedMessage extends Pick<Resolved, "reach" | "outgoing"> {
  number: number;
  decision: Decision;
}

/** It is allowed or held. A refusal is thrown. */
export interface Decided<T extends Tool = Tool> extends Resolved<T> {
  decision: Decision;
  /** For a call with several different messages, those that it would send. `decision` is then theirs together. */
  messages?: DecidedMessage[];
}
