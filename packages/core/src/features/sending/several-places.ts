import { inline } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import type { Done } from "../../calls/contract/tool.ts";
import type { Place } from "../../calls/conversations/places.ts";
import { runParts } from "../../calls/pipeline/parts.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import type { Post } from "./compose.ts";

const MOST_OTHERS = 9;

function naming(typed: string, error: unknown): unknown {
  if (!(error instanceof Problem)) return error;
  const text = `Nothing was sent anywhere, because of "${inline(typed.slice(0, 80))}": ${error.message}`;
  return error instanceof Refusal ? new Refusal({ ...error.reason, text }) : new Problem(error.code, text, error.field);
}

/** Finds every destination of a post. One that cannot be found, or is refused, stops the call. */
export async function placesFor(
  call: Call,
  { also = [], ...args }: { channel: string; also?: string[] },
  find: (typed: string) => Promise<Place>,
): Promise<Pick<Post, "place" | "several">> {
  const others = also.map((typed) => typed.trim()).filter(Boolean);
  if (others.length === 0) return { place: await find(args.channel) };
  if (others.length > MOST_OTHERS)
    throw new Problem(
      "too_many",
      `"also" takes ${MOST_OTHERS} places at most. Send to the rest in another call.`,
      "also",
    );
  const named = (typed: string) => find(typed).catch((error) => Promise.reject(naming(typed, error)));
  const place = await named(args.channel);
  const places = [{ typed: args.channel, place }];
  for (const typed of others) {
    const other = await named(typed);
    if (!places.some(({ place }) => place.id === other.id)) places.push({ typed, place: other });
  }
  return places.length > 1 ? { place, several: { places, args, askedAt: call.at } } : { place };
}

export function sendToEach(call: Call, { several, ...post }: Post, receiptId: string): Promise<Done> {
  const parts = (several?.places ?? []).map(({ typed, place }) => ({
    place: place.name,
    args: { ...several?.args, channel: typed },
    plan: { ...post, place },
    askedAt: several?.askedAt ?? call.at,
  }));
  return runParts(call, receiptId, parts, post.draft ? "Drafted in" : post.at ? "Scheduled in" : "Sent to");
}
