import { inline } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import type { Done } from "../../calls/contract/tool.ts";
import { runParts } from "../../calls/pipeline/parts.ts";
import { explain } from "../../calls/results/explain.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import type { Destination, Post } from "./compose.ts";

const MOST_OTHERS = 9;

function naming(call: Call, typed: string, error: unknown): unknown {
  const lead = `Nothing was sent anywhere, because of "${inline(typed.slice(0, 80))}":`;
  if (error instanceof SlackError) {
    const { code, text } = explain(call, error);
    return new Problem(code, `${lead} ${text}`);
  }
  if (!(error instanceof Problem)) return error;
  const text = `${lead} ${error.message}`;
  return error instanceof Refusal ? new Refusal({ ...error.reason, text }) : new Problem(error.code, text, error.field);
}

/**
 * Finds every destination of a post or a reply. `argsFor` gives the arguments that an item of `also` stands for. One
 * that cannot be found, or is refused, stops the call.
 */
export async function resolveDestinations<Args extends { channel: string; threadTs?: string }>(
  call: Call,
  { also = [], ...args }: Args & { also?: string[] },
  argsFor: (typed: string) => Partial<Args>,
  find: (args: Pick<Args, "channel" | "threadTs">) => Promise<Destination>,
): Promise<Destination & Pick<Post, "several">> {
  const others = also.map((typed) => typed.trim()).filter(Boolean);
  if (others.length === 0) return find(args);
  if (others.length > MOST_OTHERS)
    throw new Problem(
      "too_many",
      `"also" takes ${MOST_OTHERS} places at most. Send to the rest in another call.`,
      "also",
    );
  async function named(typed: string, changed: Partial<Args> = {}) {
    const alone = { ...args, ...changed };
    return { ...(await find(alone).catch((error) => Promise.reject(naming(call, typed, error)))), args: alone };
  }
  const first = await named(args.threadTs ?? args.channel);
  const places = [first];
  for (const typed of others) {
    const other = await named(typed, argsFor(typed));
    if (!places.some(({ place, threadTs }) => place.id === other.place.id && threadTs === other.threadTs))
      places.push(other);
  }
  const { place, threadTs } = first;
  return { place, threadTs, several: places.length > 1 ? { places, askedAt: call.at } : undefined };
}

export function sendToEach(call: Call, { several, ...post }: Post, receiptId: string): Promise<Done> {
  const parts = (several?.places ?? []).map(({ args, place, threadTs }) => ({
    place: threadTs ? `thread ${threadTs} of ${place.name}` : place.name,
    args,
    plan: { ...post, place, threadTs },
    askedAt: several?.askedAt ?? call.at,
  }));
  const did = post.draft ? "Drafted in" : post.at ? "Scheduled in" : "Sent to";
  return runParts(call, receiptId, parts, { did, revised: post.revised });
}
