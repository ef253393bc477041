import type { Identity, Ticket } from "@belay/db";
import { reveal } from "@belay/markdown";
import type { Core } from "../../platform/core/core.ts";
import type { Width } from "../../policy/decide/allowances.ts";
import type { Allowance, Quotation, Thread } from "../../policy/decide/types.ts";
import { contentOf } from "../tickets/store.ts";
import type { Audience } from "./audience.ts";

/** What "Allow here" or "Always allow" would leave behind, and the same in words. */
export interface Offer {
  allowances: Allowance[];
  covers: string;
}

/** A text that an approver can change, with what its card said of it: a held write's, or one of its messages'. */
export interface HeldText extends Pick<Held, "text" | "reasons" | "quotations" | "edited" | "agentText"> {
  basis?: { quotations: Quotation[] };
}

/** One of several different messages under one card. */
export interface HeldMessage extends HeldText {
  /** Its position in the call, from 1. */
  number: number;
  place: Held["places"][number];
  /** The message whose thread it goes in. */
  concern?: Held["concerns"][number];
  leftOut?: boolean;
}

export const messageTitle = ({ number, place, concern }: HeldMessage) =>
  `${number}. ${concern ? "In a thread of" : "To"} ${place.name}`;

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
  /** For a call with several different messages, these in place of `text`. */
  messages?: HeldMessage[];
  about: string | undefined;
  /** The messages that it edits, deletes, reacts to or replies to. One has no text where that may not be shown. */
  concerns: { link: string; text?: string }[];
  sentAs: string;
  places: { name: string; audience: string }[];
  reasons: { code: string; text: string; sources?: string[] }[];
  /** Passages that repeat private text, each with the name of its conversation. */
  quotations?: { passage: string; source: string }[];
  offers: Partial<Record<Width, Offer>>;
  editable: boolean;
  /** The start of a file that is too long to show whole. */
  excerpt?: string;
  /** What its card rested on, so that a change can be noticed at approval. Release 0.2.0 stored none. */
  basis?: { audiences: Audience[]; quotations: Quotation[]; messages: (Thread & { digest: string })[] };
  edited?: boolean;
  /** The text before the approver edited it. */
  agentText?: string;
  approvedAt?: number;
  /** It was approved while agents were paused. */
  paused?: boolean;
}

/** As release 0.1.0 stored it. */
type FirstHeld = Omit<Held, "places" | "offers" | "concerns"> & {
  where: string;
  audience: string;
  waivers: Allowance[];
};

export async function heldOf(core: Core, ticket: Ticket): Promise<Held> {
  const stored = await contentOf<Held | FirstHeld>(core, ticket);
  if ("offers" in stored) return stored;
  const { where, audience, waivers, ...held } = stored;
  const always = { allowances: waivers, covers: "Always allow covers this agent and these reasons for eight hours." };
  return { ...held, concerns: [], places: [{ name: where, audience }], offers: waivers.length > 0 ? { always } : {} };
}

/** A held write's revealed text in runs, with those that repeat private text marked. */
export function markedRuns(text: string, { quotations = [] }: HeldText): { text: string; marked: boolean }[] {
  const marks = new Uint8Array(text.length);
  for (const passage of quotations.map((quotation) => reveal(quotation.passage))) {
    for (let at = text.indexOf(passage); passage && at >= 0; at = text.indexOf(passage, at + passage.length))
      marks.fill(1, at, at + passage.length);
  }
  const runs = [];
  for (let start = 0; start < text.length; ) {
    const marked = marks[start] === 1;
    const next = marks.indexOf(marked ? 0 : 1, start);
    const end = next < 0 ? text.length : next;
    runs.push({ text: text.slice(start, end), marked });
    start = end;
  }
  return runs;
}
