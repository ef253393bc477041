import { z } from "zod";
import type { CallOptions } from "../../calls/contract/call.ts";
import type { Core } from "../../platform/core/core.ts";
import type { RelayAgent } from "./switches.ts";

/** The tool that coding agents' hooks call. It is in no tool list, so no model sees it. */
export const HOOK_TOOL = "belay_hook";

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
  client: text,
  folder: text,
  tool: text,
  input: z.unknown().optional().transform(fromJson),
  /** After a call, in place of its input: the field of it that `TARGET_FIELDS` names. */
  target: text,
  background: z.unknown().optional().transform(fromJson),
  message: text,
  subagent: text,
  /** The hook's timeout at the client. */
  seconds: z.coerce.number().min(1).max(86_400).catch(60),
});

export interface Hook extends z.output<typeof HOOK> {
  core: Core;
  agent: RelayAgent;
  options: CallOptions;
  userAgent: string | undefined;
}
