import type { Identity } from "@belay/db";
import type { Allowance } from "../../policy/decide/types.ts";

/** What a held write's ticket stores: the resolved call, and what its card and page show of it. */
export interface Held {
  tool: string;
  identity: Identity;
  plan: unknown;
  windowMs: number;
  /** The connection's name. */
  client: string;
  /** The tool as the approver should know it: Slack's own, for a forwarded call. */
  shownTool: string;
  /** The arguments but the main text, as JSON. */
  shownArguments: string;
  text: string | undefined;
  about: string | undefined;
  sentAs: string;
  where: string;
  audience: string;
  reasons: { code: string; text: string }[];
  /** What "Always allow" would leave behind. */
  waivers: Allowance[];
  editable: boolean;
  edited?: boolean;
}
