import { inline } from "@belay/markdown";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import type { Preview } from "../../calls/contract/tool.ts";
import { as, word } from "../../calls/conversations/fields.ts";
import { type Place, placeOf, tsOf } from "../../calls/conversations/places.ts";
import { inThread, type Outgoing, type Quotation, type Reach } from "../../policy/decide/types.ts";
import { writableThreadOf } from "../relay/other-writers.ts";
import { type Composed, composeText } from "../sending/compose.ts";
import { screenName } from "./screen.ts";

export const uploadInput = z.object({
  channel: word,
  filename: word,
  // Room for the inline limit, which counts bytes, as base64 in lines.
  content: z.string().meta({ maxLength: 1_500_000 }).optional(),
  encoding: z.enum(["utf8", "base64"]).optional(),
  title: word.optional(),
  comment: z.string().optional(),
  threadTs: word.optional(),
  as,
});

/** Where a file goes, and with what words. */
export interface Destination {
  place: Place;
  threadTs: string | undefined;
  filename: string;
  title: string | undefined;
  comment: Composed | undefined;
}

/** A file to share: small and kept in the plan, or already with Slack and unshared. */
export interface Upload extends Destination {
  size: number;
  secret: boolean;
  /** What a streamed file quoted. One that is kept is searched with the rest of the write. */
  quotations?: Quotation[];
  source: { base64: string; text: string | undefined } | { fileId: string; isText?: boolean };
}

export async function destinationOf(call: Call, args: z.output<typeof uploadInput>): Promise<Destination> {
  const filename = screenName(args.filename);
  const comment = args.comment === undefined ? undefined : await composeText(call, args.comment, "comment");
  const place = await placeOf(call, args.channel, true);
  const under = args.threadTs ?? place.ts;
  const threadTs = under && (await writableThreadOf(call, place.id, tsOf("threadTs", under, place)));
  return { place, threadTs, filename, title: args.title, comment };
}

export const uploadReach = ({ place, threadTs }: Upload): Reach => ({
  conversations: [place.id],
  threads: inThread(place.id, threadTs),
});

export function uploadOutgoing({ filename, title, comment, secret, quotations, source }: Upload): Outgoing {
  const file = "base64" in source ? (source.text ?? Buffer.from(source.base64, "base64").toString()) : undefined;
  const opaque = "base64" in source ? source.text === undefined : source.isText !== true;
  return {
    text: comment?.written,
    shown: [filename, title ?? "", comment?.text ?? ""],
    secret,
    file,
    quotations,
    opaque,
  };
}

export function uploadPreview({ filename, size, source }: Upload): Preview {
  const content = "fileId" in source ? "(streamed from a local file)" : (source.text ?? "(binary)");
  return {
    about: `It shares the file ${inline(filename)} (${size} bytes).`,
    abridged: { content, encoding: undefined },
  };
}
