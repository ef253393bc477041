import { badCursor } from "../../calls/conversations/fields.ts";

/**
 * Where a page starts. It is made of `ts` values rather than Slack's own cursor, which expires and cannot stop partway
 * through a page: `<ts>[+<offset>[-<digest>]][~<end>][s<since>][p<parent>][u<until>][?<filters>]`.
 */
export interface Position {
  ts: string;
  /** Present when the page starts with that message rather than after it: how much of it was shown. */
  offset?: number;
  /** Of what was shown. */
  digest?: string;
  /** The oldest time of a channel's read, or a thread's parent. */
  end?: string;
  /** In a thread: the time after which replies are wanted. */
  since?: string;
  /** In a channel with its threads: the message of the channel that `ts` is, or is under. */
  parent?: string;
  until?: string;
  /** The arguments that filter or count, as a query string. */
  filters?: string;
}

const POSITION =
  /^(\d+\.\d+)(?:\+(\d+)(?:-([\da-f]+))?)?(?:~(\d+\.\d+))?(?:s(\d+\.\d+))?(?:p(\d+\.\d+))?(?:u(\d+\.\d+))?(?:\?(\S+))?$/;

export function positionOf(cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, ts, offset, digest, end, since, parent, until, filters] = POSITION.exec(cursor) ?? [];
  if (!ts) throw badCursor();
  return { ts, offset: offset === undefined ? undefined : Number(offset), digest, end, since, parent, until, filters };
}

export function cursorOf({ ts, offset, digest, end, since, parent, until, filters }: Position): string {
  const parts = Object.entries({ "+": offset, "-": digest, "~": end, s: since, p: parent, u: until, "?": filters });
  return ts + parts.map(([sign, value]) => (value === undefined ? "" : sign + value)).join("");
}
